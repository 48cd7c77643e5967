# A made-up guard with the rules that examples/ds has cases for.
$call = [Console]::In.ReadToEnd() | ConvertFrom-Json
$asked = $call.tool_input

function Answer($decision, $reason) {
    @{ hookSpecificOutput = @{ hookEventName = 'PreToolUse'; permissionDecision = $decision; permissionDecisionReason = $reason } } |
        ConvertTo-Json -Compress
    exit 0
}

if ($call.tool_name -eq 'SendMessage') { Answer ask 'a message can wake an agent' }
if ($call.tool_name -eq 'Workflow') {
    if ($asked.script -notmatch 'model:') { Answer deny 'name a model for each agent' }
    Answer allow 'each agent has a model'
}
if (-not $asked.model) {
    [Console]::Error.WriteLine('name a model')
    exit 2
}
if (-not $asked.subagent_type) { Answer ask 'the call names no role' }
if ($asked.subagent_type -like '*fable') {
    if ($asked.model -ne 'fable') { Answer deny 'this role runs on fable' }
    $records = Join-Path ($call.transcript_path -replace '\.jsonl$') 'subagents'
    $starts = @(Get-ChildItem $records -Filter 'agent-*.meta.json' -ErrorAction Ignore |
        Where-Object { (Get-Content -Raw $_.FullName | ConvertFrom-Json).agentType -like '*fable' }).Count
    if ($starts -ge 7) { Answer deny "$starts Fable starts are the most for a session" }
}
Answer allow 'the model suits the role'
