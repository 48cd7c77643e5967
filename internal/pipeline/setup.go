package pipeline

import "reverify/internal/setup"

func (in *inputs) readSetup() setup.Setup {
	var sources setup.Sources
	for _, name := range in.Config.Settings {
		sources.Settings = append(sources.Settings, setup.Source{Name: name, Path: in.Config.Path(name)})
	}
	return setup.Read(sources)
}

func setupStep(in *inputs) outcome {
	return outcome{results: in.trialResults()}
}
