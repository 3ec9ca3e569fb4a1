package userfile

import (
	"fmt"
	"slices"
	"strings"
)

// Header returns the cells of the first of rows, as they stand over those of
// the others. R's write.table quotes the names of rows and gives them no
// heading, not even an empty one; Header adds that.
func Header(rows []Row) []string {
	header := rows[0].Cells(nil)
	var cells []string
	widest := 0
	for _, row := range rows {
		if !row.Quoted(0) {
			return header
		}
		cells = row.Cells(cells)
		widest = max(widest, len(cells))
	}
	if widest == len(header)+1 {
		return slices.Insert(header, 0, "")
	}
	return header
}

// CheckOnce returns an error if another column has the heading of one of these. Columns of -1 are passed over.
func CheckOnce(header []string, columns ...int) error {
	for _, i := range columns {
		for j, heading := range header {
			if i >= 0 && j != i && heading != "" && strings.EqualFold(heading, header[i]) {
				return fmt.Errorf("columns %d and %d are both headed %.60q: rename the one to ignore", i+1, j+1, heading)
			}
		}
	}
	return nil
}
