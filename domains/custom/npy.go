package custom

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"

	"pragrank/rsa"
)

// A .npy file is this magic, two bytes of version, the length of the header, the
// header as a Python dictionary, and the cells. It is read here because npyio
// holds the whole array in memory and panics on a malformed header.
const npyMagic = "\x93NUMPY"

type npyHeader struct {
	cell               cellType
	byColumn           bool
	examples, programs int
}

func readNPY(file *bufio.Reader) (matrix, error) {
	h, err := readNPYHeader(file)
	if err != nil {
		return matrix{}, err
	}
	count, length := h.examples, h.programs
	if h.byColumn {
		count, length = length, count
	}
	// Memory is taken as cells arrive, so a header that overstates them costs nothing.
	var lines []rsa.Set
	for i := range count {
		line := rsa.NewSet(length)
		if bad, err := h.cell.read(file, line, length); err != nil {
			return matrix{}, h.explain(err, i, bad)
		}
		lines = append(lines, line)
	}
	if _, err := file.ReadByte(); err == nil {
		return matrix{}, fmt.Errorf("the file goes on after the %d by %d cells that its header announces", h.examples, h.programs)
	}
	if h.byColumn {
		lines = rsa.Transpose(lines, h.examples)
	}
	return matrix{programs: names{count: h.programs}, examples: names{count: h.examples}, rows: lines}, nil
}

// explain says what an error at cell j of line i means for the array.
func (h npyHeader) explain(err error, i, j int) error {
	if h.byColumn {
		i, j = j, i
	}
	switch {
	case errors.Is(err, io.EOF):
		return fmt.Errorf("the file ends before the %d by %d cells that its header announces", h.examples, h.programs)
	case errors.Is(err, errNotBit):
		return fmt.Errorf("cell [%d, %d] %w", i, j, err)
	default:
		return err
	}
}

func readNPYHeader(file *bufio.Reader) (npyHeader, error) {
	errDamaged := errors.New("the .npy header is damaged or cut short")
	start, err := file.Peek(len(npyMagic) + 6)
	if err != nil {
		return npyHeader{}, errDamaged
	}
	var end int
	switch version, length := start[len(npyMagic)], start[len(npyMagic)+2:]; version {
	case 1:
		end = len(npyMagic) + 4 + int(binary.LittleEndian.Uint16(length))
	case 2, 3:
		end = len(npyMagic) + 6 + int(binary.LittleEndian.Uint32(length))
	default:
		return npyHeader{}, fmt.Errorf("version %d of .npy is not among the known 1 to 3", version)
	}
	text, err := file.Peek(end) // which refuses more than the buffer holds
	if err != nil {
		return npyHeader{}, errDamaged
	}
	value := func(key, pattern string) string {
		if match := regexp.MustCompile(`['"]` + key + `['"]\s*:\s*(` + pattern + `)`).FindSubmatch(text); match != nil {
			return string(match[1])
		}
		return ""
	}
	descr, order, shape := value("descr", `['"][^'"]*|\[`), value("fortran_order", `True|False`), value("shape", `\([^)]*\)`)
	if descr == "" || order == "" || shape == "" {
		return npyHeader{}, errDamaged
	}
	h := npyHeader{byColumn: order == "True"}
	if h.cell, err = cellTypeOf(descr[1:]); err != nil {
		return npyHeader{}, err
	}
	if h.examples, h.programs, err = parseShape(shape); err != nil {
		return npyHeader{}, fmt.Errorf("the array's shape is %.60q: %w", shape, err)
	}
	_, err = file.Discard(end)
	return h, err
}

func parseShape(shape string) (examples, programs int, err error) {
	match := regexp.MustCompile(`^\(\s*(\d+)L?\s*,\s*(\d+)L?\s*,?\s*\)$`).FindStringSubmatch(shape)
	if match == nil {
		return 0, 0, errors.New("a lexicon has two dimensions, examples by programs")
	}
	examples, _ = strconv.Atoi(match[1]) // on overflow the largest int, which is past the limits
	programs, _ = strconv.Atoi(match[2])
	if examples == 0 || programs == 0 {
		return 0, 0, errors.New("it has no cells")
	}
	return examples, programs, checkSize(examples, programs)
}
