// Package proc holds what differs between systems about processes.
package proc

import (
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
)

// Arguments returns the command line of a running process, or nothing where the system does not tell.
func Arguments(pid int) []string {
	if runtime.GOOS == "linux" {
		line, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/cmdline")
		return strings.Split(string(line), "\x00")
	}
	line, _ := exec.Command("ps", "-o", "args=", "-p", strconv.Itoa(pid)).Output()
	return strings.Fields(string(line))
}
