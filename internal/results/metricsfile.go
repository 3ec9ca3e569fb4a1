package results

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MetricsFile is the name of a folder's metrics. It has a row for each number;
// a curve's points follow it, and a cell with nothing to say is empty:
//
//	metric,value,lo,hi,n
//	replay/regex/H1/L1/success,0.750000,0.561234,0.938766,60
//	replay/regex/H1/L1/success-by-turn/1,0.216666667,,,60
const MetricsFile = "metrics.csv"

const metricsHeader = "metric,value,lo,hi,n"

// WriteMetrics writes metrics in the form of MetricsFile.
func WriteMetrics(w io.Writer, metrics []Metric) error {
	rows := [][]string{strings.Split(metricsHeader, ",")}
	for _, m := range metrics {
		n := ""
		if m.N > 0 {
			n = strconv.Itoa(m.N)
		}
		rows = append(rows, []string{m.Name, m.Unit.format(m.Value), m.Unit.format(m.Lo), m.Unit.format(m.Hi), n})
		for i, value := range m.ByTurn {
			rows = append(rows, []string{TurnName(m.Name, i+1), m.Unit.format(value), "", "", n})
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

func (u Unit) format(x float64) string {
	switch {
	case math.IsNaN(x):
		return ""
	case u == Count:
		return strconv.FormatFloat(x, 'f', -1, 64)
	case u == Seconds:
		return strconv.FormatFloat(x, 'g', 6, 64)
	}
	nine := strconv.FormatFloat(x, 'f', 9, 64)
	return nine[:len(nine)-3] + strings.TrimRight(nine[len(nine)-3:], "0")
}

// ReadMetrics reads a file in the form of MetricsFile, which may stop after any
// column from the second. The file does not record units or gates: a name that
// ends in "seconds" is taken for a timing, and any other for an exact Number.
func ReadMetrics(path string) ([]Metric, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	metrics, err := parseMetrics(csv.NewReader(transform.NewReader(f, unicode.BOMOverride(transform.Nop))))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return metrics, nil
}

func parseMetrics(r *csv.Reader) ([]Metric, error) {
	r.TrimLeadingSpace = true
	header, err := r.Read()
	if columns := strings.Split(metricsHeader, ","); err != nil || len(header) < 2 ||
		!slices.EqualFunc(header, columns[:min(len(header), len(columns))], strings.EqualFold) {
		return nil, errors.New("not a metrics file: its first line is not " + metricsHeader)
	}
	var metrics []Metric
	places := map[string]int{}
	for {
		row, err := r.Read()
		if errors.Is(err, io.EOF) {
			return metrics, nil
		} else if err != nil {
			return nil, err
		}
		if strings.Join(row, "") == "" {
			continue
		}
		line, _ := r.FieldPos(0)
		m, err := parseMetric(row)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
		if _, seen := places[m.Name]; seen {
			return nil, fmt.Errorf("line %d: %q is there twice", line, m.Name)
		}
		places[m.Name] = len(metrics)
		if curve, ok := places[m.Name[:max(strings.LastIndex(m.Name, byTurn), 0)]]; ok && curve < len(metrics) &&
			m.Name == TurnName(metrics[curve].Name, len(metrics[curve].ByTurn)+1) {
			metrics[curve].ByTurn = append(metrics[curve].ByTurn, m.Value)
		} else {
			metrics = append(metrics, m)
		}
	}
}

func parseMetric(row []string) (Metric, error) {
	numbers := []float64{math.NaN(), math.NaN(), math.NaN(), 0}
	for i, cell := range row[1:] {
		if cell = strings.TrimSpace(cell); cell == "" {
			continue
		}
		var err error
		if numbers[i], err = strconv.ParseFloat(cell, 64); err != nil {
			return Metric{}, fmt.Errorf("%q is not a number", cell)
		}
	}
	m := Plain(strings.TrimSpace(row[0]), numbers[0], Number, Exact)
	if strings.HasSuffix(m.Name, "seconds") {
		m.Unit, m.Gate = Seconds, Ungated
	}
	m.Lo, m.Hi, m.N = numbers[1], numbers[2], int(numbers[3])
	return m, nil
}
