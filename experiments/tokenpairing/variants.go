package tokenpairing

import (
	"pragrank/algolisp/dataset"
	"pragrank/algolisp/model"
)

// TalkSettings returns Model_200 as the talk's code has it.
func TalkSettings() model.Settings {
	s := model.Defaults()
	s.Width, s.Embedding, s.Rate = 512, 128, 0.001
	return s
}

// devEpochs is how long a model learns from a dev split. On the real one,
// half as many already bring Model_200 to nearly the same held-out loss.
const devEpochs = 60

// SettingsFor returns the Model_200 that suits the training data. Only on the
// talk's own data is its much slower network worth the time.
func SettingsFor(train model.Source) model.Settings {
	s := model.Defaults()
	switch {
	case train.Part == dataset.Learning:
		s.Epochs = devEpochs
	case train.Real:
		s = TalkSettings()
	}
	return s
}

// Variants returns what the talk compares: Model_81, Model_200 and Model_300,
// and Model_200 without attention and without the syntax layer.
func Variants(model200 model.Settings) []model.Settings {
	unpaired, more, inattentive, noSyntax := model200, model200, model200, model200
	unpaired.Tokens, more.Tokens, inattentive.Attention, noSyntax.Syntax = 0, 300, false, false
	return []model.Settings{unpaired, model200, more, inattentive, noSyntax}
}
