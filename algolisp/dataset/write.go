package dataset

import (
	"compress/gzip"
	"errors"
	"io"
	"strings"

	"pragrank/algolisp"
	"pragrank/internal/atomicfile"
)

// NotReal is said wherever figures from generated records are shown.
const NotReal = "generated data, not the real AlgoLisp"

// Write replaces the file at path, atomically, with the lines that write
// produces. A path that ends in .gz is gzipped.
func Write(path string, write func(io.Writer) error) error {
	if !strings.HasSuffix(path, ".gz") {
		return atomicfile.Write(path, write)
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		zipped, _ := gzip.NewWriterLevel(w, gzip.BestSpeed) // the level is valid
		return errors.Join(write(zipped), zipped.Close())
	})
}

// AppendLine appends r as a line of a dataset, newline included.
func (r *Record) AppendLine(b []byte) []byte {
	b = appendStrings(append(b, `{"text":`...), r.Text)
	b = r.Program.AppendJSON(append(b, `,"short_tree":`...))
	b = r.appendByArg(append(b, `,"args":`...), func(i int) algolisp.Value { return algolisp.String(r.Args[i].Type) })
	b = algolisp.String(r.Result).AppendJSON(append(b, `,"return_type":`...))
	b = append(b, `,"tests":[`...)
	for i, t := range r.Tests {
		b = r.appendByArg(append(separate(b, i), `{"input":`...), func(i int) algolisp.Value { return t.Input[i] })
		b = append(t.Output.AppendJSON(append(b, `,"output":`...)), '}')
	}
	b = appendStrings(append(b, `],"tags":`...), r.Tags)
	b = appendStrings(append(b, `,"nodes":`...), r.Nodes)
	return append(b, "}\n"...)
}

// appendByArg appends an object that has a value for each argument.
func (r *Record) appendByArg(b []byte, value func(i int) algolisp.Value) []byte {
	b = append(b, '{')
	for i, arg := range r.Args {
		b = algolisp.String(arg.Name).AppendJSON(separate(b, i))
		b = value(i).AppendJSON(append(b, ':'))
	}
	return append(b, '}')
}

func appendStrings(b []byte, list []string) []byte {
	b = append(b, '[')
	for i, s := range list {
		b = algolisp.String(s).AppendJSON(separate(b, i))
	}
	return append(b, ']')
}

// separate appends the comma that comes before item i.
func separate(b []byte, i int) []byte {
	if i == 0 {
		return b
	}
	return append(b, ',')
}
