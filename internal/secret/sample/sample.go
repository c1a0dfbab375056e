// Package sample makes up secrets from templates, so that tests and measurements need none in the repository.
// It shares no code with the scanner, whose checksums it would otherwise only repeat.
package sample

import (
	"fmt"
	"hash/crc32"
	"math/big"
	"math/bits"
	"math/rand/v2"
	"strconv"
	"strings"
)

const (
	digits   = "0123456789"
	lowers   = "abcdefghijklmnopqrstuvwxyz"
	uppers   = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	base62   = digits + uppers + lowers
	bech32   = "qpzry9x8gf2tvdw0s3jn54khce6mua7l"
	ageLabel = "age-secret-key-"
)

var alphabets = map[string]string{
	"digit": digits, "hex": digits + "abcdef", "HEX": digits + "ABCDEF", "lower": digits + lowers, "upper": digits + uppers,
	"letter": lowers + uppers, "alnum": base62, "url": base62 + "-_", "b64": base62 + "+/", "base32": lowers + "234567",
	"BASE32": uppers + "234567", "symbols": base62 + "!#%*+-=?@^_~",
}

// Expand fills each {name:count} in a template. The name is that of an alphabet, or one of these:
//
//	uuid    a UUID
//	crc62   the CRC-32 of the last count characters, as GitHub writes it
//	crc36   the CRC-32 of all that came before, as GitLab writes it
//	crc16   the CRC-32 of count characters before an underscore, as Grafana writes it
//	bech32  count characters and their checksum, as in an age identity
func Expand(template string, random *rand.Rand) string {
	out := ""
	for {
		literal, rest, found := strings.Cut(template, "{")
		if out += literal; !found {
			return out
		}
		var hole string
		hole, template, _ = strings.Cut(rest, "}")
		name, number, _ := strings.Cut(hole, ":")
		count, err := strconv.Atoi(number)
		if err != nil {
			panic(fmt.Sprintf("template hole %q: %v", hole, err))
		}
		out += fill(name, count, out, random)
	}
}

func fill(name string, count int, before string, random *rand.Rand) string {
	switch name {
	case "uuid":
		return Expand("{hex:8}-{hex:4}-4{hex:3}-a{hex:3}-{hex:12}", random)
	case "crc62":
		return strings.Map(swapCase, checksum(before[len(before)-count:], 62, 6)) // big.Int puts lower case first
	case "crc36":
		return checksum(before, 36, 7)
	case "crc16":
		return fmt.Sprintf("%08x", bits.ReverseBytes32(crc32.ChecksumIEEE([]byte(before[len(before)-1-count:len(before)-1]))))
	case "bech32":
		data := draw(bech32, count, random)
		return strings.ToUpper(data + bech32Sum(data))
	default:
		return draw(alphabets[name], count, random)
	}
}

func draw(alphabet string, count int, random *rand.Rand) string {
	out := make([]byte, count)
	for i := range out {
		out[i] = alphabet[random.IntN(len(alphabet))]
	}
	return string(out)
}

func checksum(text string, base, width int) string {
	return fmt.Sprintf("%0*s", width, big.NewInt(int64(crc32.ChecksumIEEE([]byte(text)))).Text(base))
}

func swapCase(r rune) rune {
	if r >= 'A' {
		return r ^ 0x20
	}
	return r
}

func bech32Sum(data string) string {
	var high, low, values []int
	for _, r := range ageLabel {
		high, low = append(high, int(r>>5)), append(low, int(r&31))
	}
	values = append(append(high, 0), low...)
	for _, r := range data + "qqqqqq" {
		values = append(values, strings.IndexRune(bech32, r))
	}
	sum := 1
	for _, value := range values {
		top := sum >> 25
		sum = (sum&0x1ffffff)<<5 ^ value
		for bit, generator := range []int{0x3b6a57b2, 0x26508e6d, 0x1ea119fa, 0x3d4233dd, 0x2a1462b3} {
			if top&(1<<bit) != 0 {
				sum ^= generator
			}
		}
	}
	var out strings.Builder
	for shift := 25; shift >= 0; shift -= 5 {
		out.WriteByte(bech32[(sum^1)>>shift&31])
	}
	return out.String()
}
