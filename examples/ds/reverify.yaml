# A config for the ds/ folder of Dongshan-git/skills. Copy it there with claims.yaml.
claims: claims.yaml
log: CHANGELOG.md
# This folder's agents, skills, hooks, profiles, mods and posts are read with nothing to list.
# To check the copies that are installed on this machine too:
# setup: [., ~/.claude]
settings: [settings.snippet.json]

overrides:
  - skill: workflow-authoring
    file: skills/workflow-authoring/SKILL.md

suites:
  - name: dispatch hook
    run: [pwsh, -NoProfile, -File, hooks/tests/hook-tests.ps1]
    env: &hook {HOOK_UNDER_TEST: hooks/enforce-agent-dispatch.ps1}
    cases: 59
  - name: dispatch hook, adversarial
    run: [pwsh, -NoProfile, -File, hooks/tests/hook-tests-adversarial.ps1]
    env: *hook
    cases: 71
  # {claude} is the checked build. Take this in if you have the mod, whose tests that build then runs.
  # - name: idle-compact
  #   run: ["{claude}", plugin, test, mods/idle-compact]
  #   cases: 7

# The suites call the script directly. These cases go through the registration in the settings.
hook_paths:
  'C:\Users\<user>\.claude': .
hook_cases:
  - name: a call with no model
    tool: Agent
    input: {description: check, prompt: hello, subagent_type: Explore}
    expect: denied
  - name: Explore on haiku
    tool: Agent
    input: {description: check, prompt: hello, subagent_type: Explore, model: haiku}
    expect: allowed
  - name: a model outside the role's set
    tool: Agent
    input: {description: check, prompt: hello, subagent_type: reviewer-fable, model: haiku}
    expect: denied
  - name: a call with no role
    tool: Agent
    input: {description: check, prompt: hello, model: sonnet}
    expect: asked
  - name: a message to an agent
    tool: SendMessage
    input: {to: reviewer, summary: check, message: hello}
    expect: asked
  # The hook counts the meta.json files that Claude Code writes. Its cap is CLAUDE_FABLE_MAX_PER_SESSION, by default 7.
  - name: the seventh Fable start
    after: [{tool: Agent, times: 6, input: &fable {description: check, prompt: hello, subagent_type: reviewer-fable, model: fable}}]
    tool: Agent
    input: *fable
    expect: allowed
  - name: the eighth Fable start
    after: [{tool: Agent, times: 7, input: *fable}]
    tool: Agent
    input: *fable
    expect: denied
  - name: a workflow with no model, under bypass
    tool: Workflow
    input: {script: "export const meta = {name: 'check', description: 'check'}\nawait agent('hello', {})"}
    permission_mode: bypassPermissions
    expect: denied

# The notes are ranked against the whole setup. These are topics that it relies on and does not configure.
watch: [dynamic workflow, subagent limit, workflow size]

versions:
  - file: README.md
    pattern: "Claude Code version: {version}"
  - file: README.md
    pattern: re-diffed against {version}
  - file: skills/workflow-authoring/SKILL.md
    pattern: re-diffed against {version} on {date}
  - file: skills/workflow-authoring/SKILL.md
    pattern: bundled reference for Claude Code {version}
  - file: posts/dispatch-practice.txt
    pattern: Claude Code {version} 为基线
  - file: posts/working-rules.md
    pattern: Claude Code {version} 为基线
  - file: posts/working-rules.md
    pattern: 基于 Claude Code {version}
