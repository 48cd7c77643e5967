# Claims made by two articles on docs.dsdev.cn, by DS-Dev. The entries are model-written.
# Put the articles under posts/ with the names below, or replace the names with their URLs.
ignore: [CLAUDE_FABLE_*, /handoff, globalThis, --profile]

claims:
  # Orders
  - id: subagent-model-order
    kind: order
    items: [per-invocation, frontmatter, CLAUDE_CODE_SUBAGENT_MODEL, main conversation]
    page: sub-agents
    since: 2.1.251
    in: [{article: posts/dispatch-practice.txt, excerpt: 模型解析顺序是}]
  - id: subagent-model-order-before
    kind: order
    items: [CLAUDE_CODE_SUBAGENT_MODEL, per-invocation]
    page: sub-agents
    until: 2.1.250
    in: [{article: posts/dispatch-practice.txt, excerpt: 之前环境变量优先}]
  - id: hook-decision-order
    kind: order
    items: [deny, defer, ask, allow]
    complete: true
    page: hooks
    in: [{article: posts/dispatch-practice.txt, excerpt: 多个 Hook 冲突时}]
  - id: settings-flag-order
    kind: order
    items: [Command line arguments, User settings]
    page: settings
    in:
      - {article: posts/dispatch-practice.txt, excerpt: 位于用户设置之上}
      - {article: posts/working-rules.md, excerpt: 位于用户设置之上}

  # Limits and defaults
  - id: workflow-concurrency
    kind: figure
    text: "Up to {} concurrent agents"
    value: 16
    page: workflows
    in: [{article: posts/dispatch-practice.txt, excerpt: 16 个并发 Agent}]
  - id: workflow-total
    kind: figure
    text: "{} agents total per run"
    value: 1000
    page: workflows
    in: [{article: posts/dispatch-practice.txt, excerpt: 最多 1000 个 Agent}]
  - id: workflow-warning-agents
    kind: figure
    text: "schedules more than {} agents"
    value: 25
    page: workflows
    in: [{article: posts/dispatch-practice.txt, excerpt: 超过 25 个 Agent}]
  - id: workflow-warning-tokens
    kind: figure
    text: "token total passes {}"
    value: 1500000
    page: workflows
    in: [{article: posts/dispatch-practice.txt, excerpt: 超过 150 万}]
  - id: workflow-size-small
    kind: cell
    row: small
    column: Agent count Claude aims for
    value: Fewer than 5 agents
    page: workflows
    in: [{article: posts/dispatch-practice.txt, excerpt: small 少于 5}]
  - id: workflow-size-medium
    kind: cell
    row: medium
    column: Agent count Claude aims for
    value: Fewer than 10 agents
    page: workflows
    since: 2.1.271
    in: [{article: posts/dispatch-practice.txt, excerpt: medium 少于 10}]
  - id: workflow-size-large
    kind: cell
    row: large
    column: Agent count Claude aims for
    value: Fewer than 50 agents
    page: workflows
    in: [{article: posts/dispatch-practice.txt, excerpt: large 少于 50}]
  - id: workflow-size-values
    kind: values
    name: workflowSizeGuideline
    values: [small, medium, large]
    page: settings-reference
    in: [{article: posts/dispatch-practice.txt, excerpt: 也只是建议}]
  - id: workflow-keyword-default
    kind: default
    name: workflowKeywordTriggerEnabled
    value: true
    page: settings-reference
    in: [{article: posts/dispatch-practice.txt, excerpt: 保持默认 true}]
  - id: workflow-concurrency-variable-default
    kind: default
    name: CLAUDE_CODE_WORKFLOW_MAX_CONCURRENT_AGENTS
    value: 16
    page: env-vars
    since: 2.1.269
    in: [{article: posts/dispatch-practice.txt, excerpt: 默认最多 16 个}]
  - id: idle-compact-default
    kind: default
    name: CLAUDE_CODE_IDLE_COMPACT_MIN_TOKENS
    value: 200000
    page: env-vars
    since: 2.1.314
    in: [{article: posts/working-rules.md, excerpt: 保持默认 20 万}]
  - id: goal-checkin-default
    kind: default
    name: CLAUDE_CODE_GOAL_CHECKIN_MINUTES
    value: 30
    page: env-vars
    in: [{article: posts/working-rules.md, excerpt: check-in 默认间隔}]
  - id: agent-teams-default
    kind: default
    name: CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS
    value: disabled
    page: env-vars
    in: [{article: posts/dispatch-practice.txt, excerpt: Agent Team 默认关闭}]
  - id: stop-hook-cap
    kind: figure
    text: "after it blocks {} times"
    value: 8
    page: hooks-guide
    in: [{article: posts/dispatch-practice.txt, excerpt: 8 次后接管}]
  - id: subagent-cache-ttl
    kind: figure
    text: "Subagents use the {} TTL"
    value: 5 minutes
    page: prompt-caching
    in:
      - {article: posts/dispatch-practice.txt, excerpt: 默认只保 5 分钟}
      - {article: posts/working-rules.md, excerpt: 默认 5 分钟}
  - id: subscription-cache-ttl
    kind: figure
    text: "requests the {} TTL automatically"
    value: 1 hour
    page: prompt-caching
    in: [{article: posts/working-rules.md, excerpt: 套餐额度内是 1 小时}]
  - id: claude-md-lines
    kind: figure
    text: "CLAUDE.md under {} lines"
    value: 200
    page: costs
    in:
      - {article: posts/dispatch-practice.txt, excerpt: 200 行以内}
      - {article: posts/working-rules.md, excerpt: 控制在 200 行内}
  - id: claude-md-size
    kind: figure
    text: "file of up to {} in full"
    value: 4 MiB
    page: memory
    in: [{article: posts/dispatch-practice.txt, excerpt: 超过 4 MiB}]
  - id: resume-dialog-tokens
    kind: figure
    text: "is over {} tokens"
    value: 100000
    page: sessions
    in: [{article: posts/working-rules.md, excerpt: 超过 10 万 token 的会话}]
  - id: usage-flag-share
    kind: figure
    text: "accounts for {} or more"
    value: 10%
    page: costs
    in: [{article: posts/working-rules.md, excerpt: 10% 以上}]
  - id: agent-team-tokens
    kind: figure
    text: "approximately {}x more tokens"
    value: 7
    page: costs
    in: [{article: posts/dispatch-practice.txt, excerpt: 约 7 倍 token}]
  - id: opus-alias
    kind: cell
    row: Anthropic API
    column: opus
    value: Opus 5.5
    page: model-config
    since: 2.1.280
    in: [{article: posts/dispatch-practice.txt, excerpt: 起 opus 别名指向 Opus 5.5}]
  - id: sonnet-alias
    kind: cell
    row: Anthropic API
    column: sonnet
    value: Sonnet 5.5
    page: model-config
    since: 2.1.284
    in: [{article: posts/working-rules.md, excerpt: 改指 Sonnet 5.5}]
  - id: permission-modes
    kind: values
    name: permissionMode
    values: [default, acceptEdits, auto, dontAsk, bypassPermissions, plan]
    page: sub-agents
    in: [{article: posts/dispatch-practice.txt, excerpt: 父会话为 default}]
  - id: model-aliases
    kind: values
    name: model
    values: [haiku, sonnet, opus, fable]
    page: sub-agents
    in: [{article: posts/dispatch-practice.txt, excerpt: 规则里只写}]
  - id: effort-levels
    kind: values
    name: effort
    values: [low, medium, high, xhigh, max]
    page: sub-agents
    in: [{article: posts/dispatch-practice.txt, excerpt: 真实 eval 比较}]
  - id: skill-override-values
    kind: values
    name: skillOverrides
    values: [user-invocable-only]
    page: settings-reference
    in: [{article: posts/dispatch-practice.txt, excerpt: user-invocable-only}]

  # Behaviour, pinned by a few words
  - id: hooks-before-permissions
    kind: quote
    text: before any permission-mode check
    page: hooks-guide
    in: [{article: posts/dispatch-practice.txt, excerpt: hooks-guide 保证}]
  - id: deny-beats-bypass
    kind: quote
    text: even in bypassPermissions mode
    page: hooks-guide
    in: [{article: posts/dispatch-practice.txt, excerpt: 只有 deny 有效}]
  - id: goal-keeps-mode
    kind: quote
    text: change your permission mode
    page: goal
    in: [{article: posts/dispatch-practice.txt, excerpt: 官方只说}]
  - id: goal-breaker
    kind: quote
    text: without making progress
    page: goal
    in: [{article: posts/dispatch-practice.txt, excerpt: 熔断器则是定性的}]
  - id: goal-turn-clause
    kind: quote
    text: stop after 20 turns
    page: goal
    in: [{article: posts/working-rules.md, excerpt: 这类条款}]
  - id: classifier-reads-claude-md
    kind: quote
    text: the same CLAUDE.md content
    page: auto-mode-config
    in: [{article: posts/working-rules.md, excerpt: 读的是同一份}]
  - id: resume-dialog-option
    kind: quote
    text: Don't ask me again
    page: sessions
    in: [{article: posts/working-rules.md, excerpt: 让对话框永久消失}]
  - id: workflow-inherits-model
    kind: quote
    text: your session's model
    page: workflows
    in: [{article: posts/dispatch-practice.txt, excerpt: workflows 文档原文}]
  - id: large-workflow-warning
    kind: quote
    text: Large workflow
    page: workflows
    in: [{article: posts/dispatch-practice.txt, excerpt: 只提示不拦截}]

  # When things arrived
  - id: omit-claude-md-arrived
    kind: version
    name: omitClaudeMd
    version: 2.1.271
    in: [{article: posts/dispatch-practice.txt, excerpt: 2.1.271+}]
  - id: subagent-model-force-arrived
    kind: version
    name: CLAUDE_CODE_SUBAGENT_MODEL_FORCE
    version: 2.1.257
    in: [{article: posts/dispatch-practice.txt, excerpt: v2.1.257 新增的}]
  - id: workflow-max-concurrent-agents-arrived
    kind: version
    name: CLAUDE_CODE_WORKFLOW_MAX_CONCURRENT_AGENTS
    version: 2.1.269
    in: [{article: posts/dispatch-practice.txt, excerpt: 2.1.269 起可用}]
  - id: scratchpad-dir-arrived
    kind: version
    name: scratchpad_dir
    version: 2.1.257
    page: hooks
    in: [{article: posts/dispatch-practice.txt, excerpt: "（2.1.257 起）"}]
  - id: prompt-id-arrived
    kind: version
    name: prompt_id
    version: 2.1.196
    page: hooks
    in: [{article: posts/dispatch-practice.txt, excerpt: "（2.1.196 起）"}]
  - id: max-effort-level-arrived
    kind: version
    name: maxEffortLevel
    version: 2.1.267
    in: [{article: posts/dispatch-practice.txt, excerpt: 2.1.267 新增}]
  - id: skill-doctor-arrived
    kind: version
    name: /skill-doctor
    version: 2.1.261
    in: [{article: posts/dispatch-practice.txt, excerpt: 2.1.261 新增的}]
  - id: gateway-hint-headers-arrived
    kind: version
    name: CLAUDE_CODE_GATEWAY_HINT_HEADERS
    version: 2.1.273
    in: [{article: posts/dispatch-practice.txt, excerpt: "=0（2.1.273）"}]
  - id: explore-inherits-model
    kind: version
    name: Explore inherits
    version: 2.1.198
    page: sub-agents
    in: [{article: posts/dispatch-practice.txt, excerpt: 从 v2.1.198 起}]
  - id: hook-exec-form
    kind: version
    name: exec form
    version: 2.1.139
    in: [{article: posts/dispatch-practice.txt, excerpt: 自 2.1.139 起可用}]
  - id: disable-ultrathink-arrived
    kind: version
    name: CLAUDE_CODE_DISABLE_ULTRATHINK
    version: 2.1.316
    in: [{article: posts/working-rules.md, excerpt: "（2.1.316）"}]
  - id: workflow-subagent-model-arrived
    kind: version
    name: CLAUDE_CODE_WORKFLOW_SUBAGENT_MODEL
    version: 2.1.296
    in: [{article: posts/working-rules.md, excerpt: "（2.1.296）设为"}]
  - id: on-failure-arrived
    kind: version
    name: onFailure
    version: 2.1.295
    in: [{article: posts/working-rules.md, excerpt: "（2.1.295）"}]
  - id: subagent-effort-arrived
    kind: version
    name: CLAUDE_CODE_SUBAGENT_EFFORT
    version: 2.1.316
    in: [{article: posts/working-rules.md, excerpt: "（2.1.316）保持不设"}]

  # Variables. A run checks names like these with no claim if the articles are in the setup; a claim adds the page.
  - id: anthropic-default-fable-model
    kind: name
    name: ANTHROPIC_DEFAULT_FABLE_MODEL
    page: env-vars
    in: [{article: posts/dispatch-practice.txt, excerpt: ANTHROPIC_DEFAULT_FABLE_MODEL}]
  - id: api-timeout-ms
    kind: name
    name: API_TIMEOUT_MS
    page: env-vars
    in: [{article: posts/dispatch-practice.txt, excerpt: API_TIMEOUT_MS}]
  - id: claude-async-agent-stall-timeout-ms
    kind: name
    name: CLAUDE_ASYNC_AGENT_STALL_TIMEOUT_MS
    page: env-vars
    in: [{article: posts/dispatch-practice.txt, excerpt: CLAUDE_ASYNC_AGENT_STALL_TIMEOUT_MS}]
  - id: subagent-model
    kind: name
    name: CLAUDE_CODE_SUBAGENT_MODEL
    page: env-vars
    in: [{article: posts/dispatch-practice.txt, excerpt: CLAUDE_CODE_SUBAGENT_MODEL}]
  - id: max-concurrent-subagents
    kind: name
    name: CLAUDE_CODE_MAX_CONCURRENT_SUBAGENTS
    page: env-vars
    in: [{article: posts/dispatch-practice.txt, excerpt: CLAUDE_CODE_MAX_CONCURRENT_SUBAGENTS}]
  - id: max-subagent-spawn-depth
    kind: name
    name: CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH
    page: env-vars
    in: [{article: posts/dispatch-practice.txt, excerpt: CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH}]
  - id: max-tool-use-concurrency
    kind: name
    name: CLAUDE_CODE_MAX_TOOL_USE_CONCURRENCY
    page: env-vars
    in: [{article: posts/dispatch-practice.txt, excerpt: CLAUDE_CODE_MAX_TOOL_USE_CONCURRENCY}]
  - id: enable-todo-tools
    kind: name
    name: CLAUDE_CODE_ENABLE_TODO_TOOLS
    page: env-vars
    in: [{article: posts/dispatch-practice.txt, excerpt: CLAUDE_CODE_ENABLE_TODO_TOOLS}]
  - id: use-powershell-tool
    kind: name
    name: CLAUDE_CODE_USE_POWERSHELL_TOOL
    page: env-vars
    in: [{article: posts/dispatch-practice.txt, excerpt: CLAUDE_CODE_USE_POWERSHELL_TOOL}]
  - id: attribution-header
    kind: name
    name: CLAUDE_CODE_ATTRIBUTION_HEADER
    page: env-vars
    in: [{article: posts/dispatch-practice.txt, excerpt: CLAUDE_CODE_ATTRIBUTION_HEADER}]
  - id: claude-config-dir
    kind: name
    name: CLAUDE_CONFIG_DIR
    page: env-vars
    in: [{article: posts/dispatch-practice.txt, excerpt: CLAUDE_CONFIG_DIR}]
  - id: disable-telemetry
    kind: name
    name: DISABLE_TELEMETRY
    page: env-vars
    in:
      - {article: posts/dispatch-practice.txt, excerpt: DISABLE_TELEMETRY}
      - {article: posts/working-rules.md, excerpt: DISABLE_TELEMETRY}
  - id: auto-mode-server
    kind: name
    name: CLAUDE_CODE_AUTO_MODE_SERVER
    page: env-vars
    since: 2.1.282
    in:
      - {article: posts/dispatch-practice.txt, excerpt: CLAUDE_CODE_AUTO_MODE_SERVER}
      - {article: posts/working-rules.md, excerpt: CLAUDE_CODE_AUTO_MODE_SERVER}
  - id: bg-tasks-report-running
    kind: name
    name: CLAUDE_CODE_BG_TASKS_REPORT_RUNNING
    page: env-vars
    since: 2.1.280
    in: [{article: posts/dispatch-practice.txt, excerpt: CLAUDE_CODE_BG_TASKS_REPORT_RUNNING}]

  # Settings keys
  - id: effort-level
    kind: name
    name: effortLevel
    page: settings-reference
    in:
      - {article: posts/dispatch-practice.txt, excerpt: effortLevel}
      - {article: posts/working-rules.md, excerpt: effortLevel}
  - id: available-models
    kind: name
    name: availableModels
    page: settings-reference
    in: [{article: posts/dispatch-practice.txt, excerpt: availableModels}]
  - id: switch-models-on-flag
    kind: name
    name: switchModelsOnFlag
    page: settings-reference
    in:
      - {article: posts/dispatch-practice.txt, excerpt: switchModelsOnFlag}
      - {article: posts/working-rules.md, excerpt: switchModelsOnFlag}
  - id: enabled-plugins
    kind: name
    name: enabledPlugins
    page: settings-reference
    in: [{article: posts/dispatch-practice.txt, excerpt: enabledPlugins}]
  - id: auto-updates-channel
    kind: name
    name: autoUpdatesChannel
    page: settings-reference
    in: [{article: posts/dispatch-practice.txt, excerpt: autoUpdatesChannel}]
  - id: auto-compact-window
    kind: name
    name: autoCompactWindow
    page: settings-reference
    in: [{article: posts/working-rules.md, excerpt: autoCompactWindow}]
  - id: attribution
    kind: name
    name: attribution
    page: settings-reference
    in:
      - {article: posts/dispatch-practice.txt, excerpt: attribution}
      - {article: posts/working-rules.md, excerpt: attribution}
  - id: permissions-default-mode
    kind: name
    name: permissions.defaultMode
    page: settings-reference
    in: [{article: posts/dispatch-practice.txt, excerpt: permissions.defaultMode}]
  - id: permissions-ask
    kind: name
    name: permissions.ask
    page: settings-reference
    in:
      - {article: posts/dispatch-practice.txt, excerpt: permissions.ask}
      - {article: posts/working-rules.md, excerpt: permissions.ask}
  - id: permissions-disable-bypass-permissions-mode
    kind: name
    name: permissions.disableBypassPermissionsMode
    page: settings-reference
    in: [{article: posts/dispatch-practice.txt, excerpt: permissions.disableBypassPermissionsMode}]
  - id: model-settings
    kind: name
    name: modelSettings
    page: settings-reference
    in:
      - {article: posts/dispatch-practice.txt, excerpt: modelSettings}
      - {article: posts/working-rules.md, excerpt: modelSettings}
  - id: subagent-prompt-cache-ttl
    kind: name
    name: subagentPromptCacheTtl
    page: settings-reference
    in:
      - {article: posts/dispatch-practice.txt, excerpt: subagentPromptCacheTtl}
      - {article: posts/working-rules.md, excerpt: subagentPromptCacheTtl}
  - id: prompt-cache-ttl
    kind: name
    name: promptCacheTtl
    page: settings-reference
    in:
      - {article: posts/dispatch-practice.txt, excerpt: promptCacheTtl}
      - {article: posts/working-rules.md, excerpt: promptCacheTtl}
  - id: bash-edit-diff-enabled
    kind: name
    name: bashEditDiffEnabled
    page: settings-reference
    since: 2.1.280
    in: [{article: posts/dispatch-practice.txt, excerpt: bashEditDiffEnabled}]
  - id: sync-claude-ai-plugins
    kind: name
    name: syncClaudeAiPlugins
    page: settings-reference
    since: 2.1.275
    in: [{article: posts/dispatch-practice.txt, excerpt: syncClaudeAiPlugins}]
  - id: idle-compaction
    kind: name
    name: idleCompaction
    page: settings-reference
    since: 2.1.314
    in: [{article: posts/working-rules.md, excerpt: idleCompaction}]
  - id: skip-workflow-usage-warning
    kind: name
    name: skipWorkflowUsageWarning
    absent: true
    in: [{article: posts/dispatch-practice.txt, excerpt: 未文档化但二进制存在}]

  # Hook events and fields
  - id: pre-tool-use
    kind: name
    name: PreToolUse
    page: hooks
    in: [{article: posts/dispatch-practice.txt, excerpt: PreToolUse}]
  - id: post-tool-use
    kind: name
    name: PostToolUse
    page: hooks
    in: [{article: posts/dispatch-practice.txt, excerpt: PostToolUse}]
  - id: session-start
    kind: name
    name: SessionStart
    page: hooks
    in: [{article: posts/dispatch-practice.txt, excerpt: SessionStart}]
  - id: subagent-start
    kind: name
    name: SubagentStart
    page: hooks
    in: [{article: posts/dispatch-practice.txt, excerpt: SubagentStart}]
  - id: subagent-stop
    kind: name
    name: SubagentStop
    page: hooks
    in: [{article: posts/dispatch-practice.txt, excerpt: SubagentStop}]
  - id: subagent-handback
    kind: name
    name: SubagentHandback
    page: hooks
    since: 2.1.271
    in: [{article: posts/dispatch-practice.txt, excerpt: SubagentHandback}]
  - id: permission-decision-reason
    kind: name
    name: permissionDecisionReason
    page: hooks
    in: [{article: posts/dispatch-practice.txt, excerpt: permissionDecisionReason}]
  - id: additional-context
    kind: name
    name: additionalContext
    page: hooks
    in: [{article: posts/dispatch-practice.txt, excerpt: additionalContext}]
  - id: stop-hook-active
    kind: name
    name: stop_hook_active
    page: hooks
    in: [{article: posts/dispatch-practice.txt, excerpt: stop_hook_active}]
  - id: last-assistant-message
    kind: name
    name: last_assistant_message
    page: hooks
    in: [{article: posts/dispatch-practice.txt, excerpt: last_assistant_message}]
  - id: agent-transcript-path
    kind: name
    name: agent_transcript_path
    page: hooks
    in: [{article: posts/dispatch-practice.txt, excerpt: agent_transcript_path}]
  - id: async-rewake
    kind: name
    name: asyncRewake
    page: hooks
    in: [{article: posts/dispatch-practice.txt, excerpt: asyncRewake}]
  - id: resolved-model
    kind: name
    name: resolvedModel
    page: hooks
    in: [{article: posts/dispatch-practice.txt, excerpt: resolvedModel}]

  # Commands, flags and tools
  - id: code-review-command
    kind: name
    name: /code-review
    page: commands
    in: [{article: posts/dispatch-practice.txt, excerpt: /code-review}]
  - id: simplify-command
    kind: name
    name: /simplify
    page: commands
    in: [{article: posts/dispatch-practice.txt, excerpt: /simplify}]
  - id: security-review-command
    kind: name
    name: /security-review
    page: commands
    in: [{article: posts/dispatch-practice.txt, excerpt: /security-review}]
  - id: deep-research-command
    kind: name
    name: /deep-research
    page: commands
    in: [{article: posts/dispatch-practice.txt, excerpt: /deep-research}]
  - id: subtask-command
    kind: name
    name: /subtask
    page: commands
    in: [{article: posts/dispatch-practice.txt, excerpt: /subtask}]
  - id: tasks-command
    kind: name
    name: /tasks
    page: commands
    in: [{article: posts/dispatch-practice.txt, excerpt: /tasks}]
  - id: workflows-command
    kind: name
    name: /workflows
    page: commands
    in:
      - {article: posts/dispatch-practice.txt, excerpt: /workflows}
      - {article: posts/working-rules.md, excerpt: /workflows}
  - id: goal-command
    kind: name
    name: /goal
    page: commands
    in:
      - {article: posts/dispatch-practice.txt, excerpt: /goal}
      - {article: posts/working-rules.md, excerpt: /goal}
  - id: effort-command
    kind: name
    name: /effort
    page: commands
    in:
      - {article: posts/dispatch-practice.txt, excerpt: /effort}
      - {article: posts/working-rules.md, excerpt: /effort}
  - id: model-command
    kind: name
    name: /model
    page: commands
    in:
      - {article: posts/dispatch-practice.txt, excerpt: /model}
      - {article: posts/working-rules.md, excerpt: /model}
  - id: usage-command
    kind: name
    name: /usage
    page: commands
    in: [{article: posts/working-rules.md, excerpt: /usage}]
  - id: insights-command
    kind: name
    name: /insights
    page: commands
    in: [{article: posts/working-rules.md, excerpt: /insights}]
  - id: rewind-command
    kind: name
    name: /rewind
    page: commands
    in: [{article: posts/working-rules.md, excerpt: /rewind}]
  - id: compact-command
    kind: name
    name: /compact
    page: commands
    in: [{article: posts/working-rules.md, excerpt: /compact}]
  - id: autocompact-command
    kind: name
    name: /autocompact
    page: commands
    in: [{article: posts/working-rules.md, excerpt: /autocompact}]
  - id: reload-skills-command
    kind: name
    name: /reload-skills
    page: commands
    in: [{article: posts/working-rules.md, excerpt: /reload-skills}]
  - id: rate-limit-options-command
    kind: name
    name: /rate-limit-options
    page: commands
    in: [{article: posts/working-rules.md, excerpt: /rate-limit-options}]
  - id: agents-flag
    kind: name
    name: "--agents"
    page: cli-reference
    in:
      - {article: posts/dispatch-practice.txt, excerpt: "--agents"}
      - {article: posts/working-rules.md, excerpt: "--agents"}
  - id: agent-flag
    kind: name
    name: "--agent"
    page: cli-reference
    in: [{article: posts/dispatch-practice.txt, excerpt: "--agent"}]
  - id: settings-flag
    kind: name
    name: "--settings"
    page: cli-reference
    in:
      - {article: posts/dispatch-practice.txt, excerpt: "--settings"}
      - {article: posts/working-rules.md, excerpt: "--settings"}
  - id: permission-mode-flag
    kind: name
    name: "--permission-mode"
    page: cli-reference
    in: [{article: posts/dispatch-practice.txt, excerpt: "--permission-mode"}]
  - id: dangerously-skip-permissions-flag
    kind: name
    name: "--dangerously-skip-permissions"
    page: cli-reference
    in: [{article: posts/dispatch-practice.txt, excerpt: "--dangerously-skip-permissions"}]
  - id: send-message
    kind: name
    name: SendMessage
    page: tools-reference
    in: [{article: posts/dispatch-practice.txt, excerpt: SendMessage}]
  - id: max-budget-usd
    kind: name
    name: maxBudgetUsd
    page: agent-sdk/typescript
    in: [{article: posts/dispatch-practice.txt, excerpt: maxBudgetUsd}]

  # Measured on the author's machine; the build answers these
  - id: observed-subagent-model-order
    kind: observed
    fact: subagent.model-order
    items: [call, definition, variable, session]
    beside: subagent-model-order
    since: 2.1.251
    in: [{article: posts/dispatch-practice.txt, excerpt: 模型解析顺序是}]
  - id: observed-opus
    kind: observed
    fact: alias.opus.model
    value: claude-opus-5-5
    beside: opus-alias
    since: 2.1.280
    in:
      - {article: posts/dispatch-practice.txt, excerpt: 起 opus 别名指向 Opus 5.5}
      - {article: posts/working-rules.md, excerpt: 别名所指的 Opus 5.5}
  - id: observed-opus-effort
    kind: observed
    fact: alias.opus.effort
    value: medium
    since: 2.1.280
    in: [{article: posts/dispatch-practice.txt, excerpt: 它默认 medium}]
  - id: observed-opus-price
    kind: observed
    fact: alias.opus.price
    value: $4/$20
    since: 2.1.280
    in: [{article: posts/dispatch-practice.txt, excerpt: 输入 4 美元、输出 20 美元}]
  - id: observed-sonnet
    kind: observed
    fact: alias.sonnet.model
    value: claude-sonnet-5-5
    beside: sonnet-alias
    since: 2.1.284
    in: [{article: posts/working-rules.md, excerpt: 改指 Sonnet 5.5}]
  - id: observed-haiku
    kind: observed
    fact: alias.haiku.model
    value: claude-haiku-5-5
    since: 2.1.293
    in: [{article: posts/working-rules.md, excerpt: Haiku 5.5（2.1.293）}]
  - id: observed-fable
    kind: observed
    fact: alias.fable.model
    value: claude-fable-5-2
    since: 2.1.321
    in: [{article: posts/working-rules.md, excerpt: 别名指 Fable 5.2}]
  - id: observed-fable-effort
    kind: observed
    fact: alias.fable.effort
    value: medium
    since: 2.1.321
    in: [{article: posts/working-rules.md, excerpt: 5.2 的默认 medium}]
  - id: observed-fable-price
    kind: observed
    fact: alias.fable.price
    value: $8/$40
    since: 2.1.321
    in: [{article: posts/working-rules.md, excerpt: 8/40 美元}]
  - id: observed-agent-inputs
    kind: observed
    fact: tool.Agent.inputs
    values: [subagent_type, prompt, description, model, isolation]
    in: [{article: posts/dispatch-practice.txt, excerpt: 工具 schema 只有}]
  - id: observed-agent-effort
    kind: observed
    fact: tool.Agent.inputs
    values: [effort]
    since: 2.1.292
    in: [{article: posts/working-rules.md, excerpt: 新增按调用的}]
  - id: observed-agent-models
    kind: observed
    fact: tool.Agent.values.model
    values: [haiku, sonnet, opus, fable]
    complete: true
    in: [{article: posts/dispatch-practice.txt, excerpt: 规则里只写}]
