package replays

// A printed is a final success rate from the captions of Figures 6 and 7 of Pu,
// Vaduguru, Vaithilingam, Glassman and Fried (2024). It is only ever compared with.
type printed struct {
	domain, log, listener string
	value                 float64
}

var figureNumbers = map[string]int{"animals": 6, "regex": 7}

// The paper's L_anneal is the ranking that its authors released.
var printedValues = []printed{
	{"animals", "H0", "L0", 0.6378}, {"animals", "H0", "L1", 0.7480}, {"animals", "H0", "released", 0.7165}, {"animals", "H0", "neural", 0.7834},
	{"animals", "H1", "L0", 0.1546}, {"animals", "H1", "L1", 0.9175}, {"animals", "H1", "released", 0.4982}, {"animals", "H1", "neural", 0.8694},
	{"regex", "H0", "L0", 0.2833}, {"regex", "H0", "L1", 0.8833}, {"regex", "H0", "released", 0.8167}, {"regex", "H0", "neural", 0.3500},
	{"regex", "H1", "L0", 0.1333}, {"regex", "H1", "L1", 0.8167}, {"regex", "H1", "released", 0.6833}, {"regex", "H1", "neural", 0.2833},
}

// scoresOf returns our scores for a printed value. Either may be nil.
func (st study) scoresOf(p printed) (asPaper, asStandard *score) {
	return st.human(p.domain, p.log, paper).score(p.listener), st.human(p.domain, p.log, standard).score(p.listener)
}
