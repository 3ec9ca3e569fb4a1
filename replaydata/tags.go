package replaydata

var codeforces = Source{
	Owner: "sronger", Repository: "PSG_Predicting_Algorithm_Tags_and_Difficulty", Commit: "0f0432814b2b812e8cb8f165987c7110a3fa5eb1",
	Credit: "Kim, Cho and Na (2024); problems and tags from Codeforces",
}

// The tagged Codeforces problems. The experiment pools the two files and draws its own folds.
var (
	ProblemsValidation = pin(codeforces, "data/AMT20/AMT20_validation.csv", 1763454, "08ab9269c556ef0ca90894823d838b24914799914a21d94cec55f4c6bc01cb9f")
	ProblemsTest       = pin(codeforces, "data/AMT20/AMT20_test.csv", 1134857, "a2f6f5655737ff9452a833b3d21c9baefc386646e6560b95f64c50d77647c311")
)
