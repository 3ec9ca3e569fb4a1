package userfile

import "regexp"

// startBytes of a file hold its signature and, in a zip archive, the name of its first member.
const startBytes = 256

// binaryKinds are the files that get mistaken for text, by their starts with ? for each byte beyond ASCII.
var binaryKinds = []struct{ start, advice string }{
	{`\?NUMPY`, "a NumPy array (.npy), which only a lexicon may be: write it as CSV, under a header"},
	{`PK\x03\x04.*\.npy`, "a NumPy archive (.npz): write a lexicon with numpy.save, and anything else as CSV"},
	{`PK\x03\x04.*(Content_Types|_rels/|docProps/|xl/)`, `an Excel workbook (.xlsx): export the sheet as CSV`},
	{`PK\x03\x04.*opendocument`, "an OpenDocument spreadsheet (.ods): export the sheet as CSV"},
	{`PK\x03\x04`, "a zip archive: unpack it"},
	{`\?\?\x11\?\?\?\x1a\?`, "an Excel workbook (.xls): export the sheet as CSV"},
	{`\x1f\?\x08`, "compressed with gzip: unpack it or, if it is R's .rds or .RData, write it as CSV"},
	{`PAR1\x15`, "a Parquet file: write it as CSV"},
	{`ARROW1\x00`, "a Feather file: write it as CSV"},
	{`\?[\x02-\x05]`, "a Python pickle: write it as CSV"},
}

// notText says what a file that is not text is, by its start, and what to do about it.
func notText(start []byte) string {
	ascii := make([]byte, len(start))
	for i, c := range start {
		if ascii[i] = c; c >= 0x80 {
			ascii[i] = '?'
		}
	}
	for _, kind := range binaryKinds {
		if regexp.MustCompile(`(?s)^` + kind.start).Match(ascii) {
			return "this is " + kind.advice
		}
	}
	return `this is not UTF-8 text: in a spreadsheet, save it as "CSV UTF-8"`
}
