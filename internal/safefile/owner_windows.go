package safefile

import "io/fs"

func keepOwner(string, fs.FileInfo) {}
