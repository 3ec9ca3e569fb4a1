package section

import (
	"context"
	"encoding/csv"
	"io"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"pragrank/internal/userfile"
)

// MetricsFile is the name of a folder's metrics. It has a row for each number;
// a curve's points follow it, and a cell with nothing to say is empty:
//
//	metric,value,lo,hi,n
//	replay/regex/H1/L1/success,0.750000,0.561234,0.938766,60
//	replay/regex/H1/L1/success-by-turn/1,0.216666667,,,60
const MetricsFile = "metrics.csv"

const (
	metricsHeader   = "metric,value,lo,hi,n"
	maxMetricsBytes = 1 << 30
)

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

// ReadMetrics reads a file in the form of MetricsFile, which needs only the
// columns metric and value. It records no units or gates, so a unit is told from
// the end of the name, and every metric but a timing is Fixed.
func ReadMetrics(ctx context.Context, file string) ([]Metric, error) {
	f, err := userfile.Open(file, maxMetricsBytes)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	r := userfile.NewReader(file, userfile.Text(ctx, f))
	columns, err := readHeader(r)
	if err != nil {
		return nil, err
	}
	var metrics []Metric
	curves := map[string]int{} // by the name of the point that each needs next
	seen := map[string]bool{}
	for row := range r.Rows {
		m, err := parseMetric(row, columns)
		if err != nil {
			return nil, err
		}
		if seen[m.Name] {
			return nil, row.Errorf("%q is there twice", m.Name)
		}
		seen[m.Name] = true
		i, isPoint := curves[m.Name]
		if isPoint {
			metrics[i].ByTurn = append(metrics[i].ByTurn, m.Value)
		} else {
			i, metrics = len(metrics), append(metrics, m)
		}
		curves[TurnName(metrics[i].Name, len(metrics[i].ByTurn)+1)] = i
	}
	return metrics, r.Err()
}

// readHeader returns where each of the columns is, or -1.
func readHeader(r *userfile.Reader) ([]int, error) {
	names := strings.Split(metricsHeader, ",")
	head, err := r.Head(func(cell string) bool { return userfile.Column(names, cell) >= 0 })
	if err != nil {
		return nil, err
	}
	for i, row := range head {
		cells, columns := row.Cells(nil), make([]int, len(names))
		for j, name := range names {
			columns[j] = userfile.Column(cells, name)
		}
		if columns[0] >= 0 && columns[1] >= 0 {
			r.Skip(i + 1)
			return columns, nil
		}
	}
	return nil, head[0].Errorf("not a metrics file: it lacks the header %s", metricsHeader)
}

func parseMetric(row userfile.Row, columns []int) (Metric, error) {
	cells, numbers := row.Cells(nil), []float64{math.NaN(), math.NaN(), math.NaN(), 0}
	for i, column := range columns[1:] {
		if cell := userfile.Cell(cells, column); cell != "" && !strings.EqualFold(cell, "nan") {
			var err error
			if numbers[i], err = userfile.Number(cell, row.Separator); err != nil {
				return Metric{}, row.Errorf("%w", err)
			}
		}
	}
	m := Plain(userfile.Cell(cells, columns[0]), numbers[0], Number, Fixed)
	m.Lo, m.Hi, m.N = numbers[1], numbers[2], int(numbers[3])
	switch end := path.Base(m.Name); {
	case strings.HasSuffix(end, "seconds"):
		m.Unit, m.Gate = Seconds, Ungated
	case slices.Contains([]string{"success", "frac-stable", "pairwise", "top1", "contradicted", "agreement-bound"}, end):
		m.Unit = Share
	}
	return m, nil
}
