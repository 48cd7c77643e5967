- id: reverify
  name: reverify
  description: Check that Claude Code does what each line of this repository's setup asks
  entry: reverify check
  language: golang
  pass_filenames: false
  files: (^|/)(\.claude(-plugin)?|agents|skills|commands|hooks|rules|\.github/workflows)/|(^|/)(CLAUDE|AGENTS)[^/]*\.md$|(^|/)(settings[^/]*|\.mcp)\.json$|(^|/)reverify\.yaml$
