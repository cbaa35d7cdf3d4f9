"""The payload of each event.

Written by `npm run docs` from src/claude/contract/payloads.ts.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Literal, TypedDict

    class SessionStartAlways(TypedDict):
        hook_event_name: Literal["SessionStart"]
        session_id: str
        transcript_path: str
        cwd: str
        source: Literal["startup", "resume", "clear", "compact", "fork"]

    class SessionStart(SessionStartAlways, total=False):
        prompt_id: str
        permission_mode: str
        agent_id: str
        agent_type: str
        effort: dict[str, Any]
        model: str
        context_window: dict[str, Any]
        session_title: str
        seconds_since_last_response: float
        context_tokens: float
        prompt_cache_likely_expired: bool
        estimated_cache_write_usd: float

    class SetupAlways(TypedDict):
        hook_event_name: Literal["Setup"]
        session_id: str
        transcript_path: str
        cwd: str
        trigger: Literal["init", "maintenance"]

    class Setup(SetupAlways, total=False):
        prompt_id: str
        permission_mode: str
        agent_id: str
        agent_type: str
        effort: dict[str, Any]
        model: str
        context_window: dict[str, Any]

    class InstructionsLoadedAlways(TypedDict):
        hook_event_name: Literal["InstructionsLoaded"]
        session_id: str
        transcript_path: str
        cwd: str
        file_path: str
        memory_type: Literal["User", "Project", "Local", "Managed"]
        load_reason: Literal["compact", "session_start", "nested_traversal", "path_glob_match", "include"]

    class InstructionsLoaded(InstructionsLoadedAlways, total=False):
        prompt_id: str
        permission_mode: str
        agent_id: str
        agent_type: str
        effort: dict[str, Any]
        model: str
        context_window: dict[str, Any]
        globs: list[str]
        trigger_file_path: str
        parent_file_path: str

    class UserPromptSubmitAlways(TypedDict):
        hook_event_name: Literal["UserPromptSubmit"]
        session_id: str
        transcript_path: str
        cwd: str
        prompt: str

    class UserPromptSubmit(UserPromptSubmitAlways, total=False):
        prompt_id: str
        permission_mode: str
        agent_id: str
        agent_type: str
        effort: dict[str, Any]
        model: str
        context_window: dict[str, Any]
        source: Literal["user", "sdk", "system", "loop_wakeup", "schedule_wakeup", "poll_event"]
        session_title: str
        attachments: list[dict[str, Any]]

    class UserPromptExpansionAlways(TypedDict):
        hook_event_name: Literal["UserPromptExpansion"]
        session_id: str
        transcript_path: str
        cwd: str
        expansion_type: Literal["slash_command", "mcp_prompt"]
        command_name: str
        command_args: str
        prompt: str

    class UserPromptExpansion(UserPromptExpansionAlways, total=False):
        prompt_id: str
        permission_mode: str
        agent_id: str
        agent_type: str
        effort: dict[str, Any]
        model: str
        context_window: dict[str, Any]
        command_source: str

    class PreSkillShellCommandAlways(TypedDict):
        hook_event_name: Literal["PreSkillShellCommand"]
        session_id: str
        transcript_path: str
        cwd: str
        tool_name: str
        tool_input: dict[str, Any]
        tool_use_id: str
        command_name: str
        invoked_by: Literal["user", "claude", "other"]

    class PreSkillShellCommand(PreSkillShellCommandAlways, total=False):
        prompt_id: str
        permission_mode: str
        agent_id: str
        agent_type: str
        effort: dict[str, Any]
        model: str
        context_window: dict[str, Any]
        command_source: str

    class MessageDisplayAlways(TypedDict):
        hook_event_name: Literal["MessageDisplay"]
        session_id: str
        transcript_path: str
        cwd: str
        turn_id: str
        message_id: str
        index: float
        final: bool
        delta: str

    class MessageDisplay(MessageDisplayAlways, total=False):
        prompt_id: str
        permission_mode: str
        agent_id: str
        agent_type: str
        effort: dict[str, Any]
        model: str
        context_window: dict[str, Any]

    class PreToolUseAlways(TypedDict):
        hook_event_name: Literal["PreToolUse"]
        session_id: str
        transcript_path: str
        cwd: str
        tool_name: str
        tool_input: dict[str, Any]
        tool_use_id: str

    class PreToolUse(PreToolUseAlways, total=False):
        prompt_id: str
        permission_mode: str
        agent_id: str
        agent_type: str
        effort: dict[str, Any]
        model: str
        context_window: dict[str, Any]
        mcp_server: dict[str, Any]

    class PermissionRequestAlways(TypedDict):
        hook_event_name: Literal["PermissionRequest"]
        session_id: str
        transcript_path: str
        cwd: str
        tool_name: str
        tool_input: dict[str, Any]

    class PermissionRequest(PermissionRequestAlways, total=False):
        prompt_id: str
        permission_mode: str
        agent_id: str
        agent_type: str
        effort: dict[str, Any]
        model: str
        context_window: dict[str, Any]
        mcp_server: dict[str, Any]
        permission_suggestions: list[dict[str, Any]]

    class PermissionDeniedAlways(TypedDict):
        hook_event_name: Literal["PermissionDenied"]
        session_id: str
        transcript_path: str
        cwd: str
        tool_name: str
        tool_input: dict[str, Any]
        tool_use_id: str
        reason: str

    class PermissionDenied(PermissionDeniedAlways, total=False):
        prompt_id: str
        permission_mode: str
        agent_id: str
        agent_type: str
        effort: dict[str, Any]
        model: str
        context_window: dict[str, Any]
        mcp_server: dict[str, Any]

    class PostToolUseAlways(TypedDict):
        hook_event_name: Literal["PostToolUse"]
        session_id: str
        transcript_path: str
        cwd: str
        tool_name: str
        tool_input: dict[str, Any]
        tool_response: Any
        tool_use_id: str

    class PostToolUse(PostToolUseAlways, total=False):
        prompt_id: str
        permission_mode: str
        agent_id: str
        agent_type: str
        effort: dict[str, Any]
        model: str
        context_window: dict[str, Any]
        mcp_server: dict[str, Any]
        duration_ms: float

    class PostToolUseFailureAlways(TypedDict):
        hook_event_name: Literal["PostToolUseFailure"]
        session_id: str
        transcript_path: str
        cwd: str
        tool_name: str
        tool_input: dict[str, Any]
        tool_use_id: str
        error: str

    class PostToolUseFailure(PostToolUseFailureAlways, total=False):
        prompt_id: str
        permission_mode: str
        agent_id: str
        agent_type: str
        effort: dict[str, Any]
        model: str
        context_window: dict[str, Any]
        mcp_server: dict[str, Any]
        is_interrupt: bool
        duration_ms: float

    class PostToolBatchAlways(TypedDict):
        hook_event_name: Literal["PostToolBatch"]
        session_id: str
        transcript_path: str
        cwd: str
        tool_calls: list[dict[str, Any]]

    class PostToolBatch(PostToolBatchAlways, total=False):
        prompt_id: str
        permission_mode: str
        agent_id: str
        agent_type: str
        effort: dict[str, Any]
        model: str
        context_window: dict[str, Any]

    class NotificationAlways(TypedDict):
        hook_event_name: Literal["Notification"]
        session_id: str
        transcript_path: str
        cwd: str
        message: str
        notification_type: str

    class Notification(NotificationAlways, total=False):
        prompt_id: str
        permission_mode: str
        agent_id: str
        agent_type: str
        effort: dict[str, Any]
        model: str
        context_window: dict[str, Any]
        title: str

    class SubagentStartAlways(TypedDict):
        hook_event_name: Literal["SubagentStart"]
        session_id: str
        transcript_path: str
        cwd: str
        agent_id: str
        agent_type: str

    class SubagentStart(SubagentStartAlways, total=False):
        prompt_id: str
        permission_mode: str
        effort: dict[str, Any]
        model: str
        context_window: dict[str, Any]

    class SubagentStopAlways(TypedDict):
        hook_event_name: Literal["SubagentStop"]
        session_id: str
        transcript_path: str
        cwd: str
        agent_id: str
        agent_type: str
        stop_hook_active: bool
        agent_transcript_path: str

    class SubagentStop(SubagentStopAlways, total=False):
        prompt_id: str
        permission_mode: str
        effort: dict[str, Any]
        model: str
        context_window: dict[str, Any]
        last_assistant_message: str
        background_tasks: list[dict[str, Any]]
        session_crons: list[dict[str, Any]]

    class TaskCreatedAlways(TypedDict):
        hook_event_name: Literal["TaskCreated"]
        session_id: str
        transcript_path: str
        cwd: str
        task_id: str
        task_subject: str

    class TaskCreated(TaskCreatedAlways, total=False):
        prompt_id: str
        permission_mode: str
        agent_id: str
        agent_type: str
        effort: dict[str, Any]
        model: str
        context_window: dict[str, Any]
        task_description: str
        teammate_name: str
        team_name: str

    class TaskCompletedAlways(TypedDict):
        hook_event_name: Literal["TaskCompleted"]
        session_id: str
        transcript_path: str
        cwd: str
        task_id: str
        task_subject: str

    class TaskCompleted(TaskCompletedAlways, total=False):
        prompt_id: str
        permission_mode: str
        agent_id: str
        agent_type: str
        effort: dict[str, Any]
        model: str
        context_window: dict[str, Any]
        task_description: str
        teammate_name: str
        team_name: str

    class StopAlways(TypedDict):
        hook_event_name: Literal["Stop"]
        session_id: str
        transcript_path: str
        cwd: str
        stop_hook_active: bool

    class Stop(StopAlways, total=False):
        prompt_id: str
        permission_mode: str
        agent_id: str
        agent_type: str
        effort: dict[str, Any]
        model: str
        context_window: dict[str, Any]
        last_assistant_message: str
        background_tasks: list[dict[str, Any]]
        session_crons: list[dict[str, Any]]

    class StopFailureAlways(TypedDict):
        hook_event_name: Literal["StopFailure"]
        session_id: str
        transcript_path: str
        cwd: str
        error: str

    class StopFailure(StopFailureAlways, total=False):
        prompt_id: str
        permission_mode: str
        agent_id: str
        agent_type: str
        effort: dict[str, Any]
        model: str
        context_window: dict[str, Any]
        error_details: str
        last_assistant_message: str

    class InterruptAlways(TypedDict):
        hook_event_name: Literal["Interrupt"]
        session_id: str
        transcript_path: str
        cwd: str
        source: Literal["user", "system", "session"]
        reason: Literal["other", "stop", "permission_denied", "rewind"]

    class Interrupt(InterruptAlways, total=False):
        prompt_id: str
        permission_mode: str
        agent_id: str
        agent_type: str
        effort: dict[str, Any]
        model: str
        context_window: dict[str, Any]
        via: Literal["terminal", "client"]

    class TeammateIdleAlways(TypedDict):
        hook_event_name: Literal["TeammateIdle"]
        session_id: str
        transcript_path: str
        cwd: str
        teammate_name: str
        team_name: str

    class TeammateIdle(TeammateIdleAlways, total=False):
        prompt_id: str
        permission_mode: str
        agent_id: str
        agent_type: str
        effort: dict[str, Any]
        model: str
        context_window: dict[str, Any]

    class ConfigChangeAlways(TypedDict):
        hook_event_name: Literal["ConfigChange"]
        session_id: str
        transcript_path: str
        cwd: str
        source: Literal["user_settings", "project_settings", "local_settings", "policy_settings", "skills"]

    class ConfigChange(ConfigChangeAlways, total=False):
        prompt_id: str
        permission_mode: str
        agent_id: str
        agent_type: str
        effort: dict[str, Any]
        model: str
        context_window: dict[str, Any]
        file_path: str

    class CwdChangedAlways(TypedDict):
        hook_event_name: Literal["CwdChanged"]
        session_id: str
        transcript_path: str
        cwd: str
        old_cwd: str
        new_cwd: str

    class CwdChanged(CwdChangedAlways, total=False):
        prompt_id: str
        permission_mode: str
        agent_id: str
        agent_type: str
        effort: dict[str, Any]
        model: str
        context_window: dict[str, Any]

    class DirectoryAddedAlways(TypedDict):
        hook_event_name: Literal["DirectoryAdded"]
        session_id: str
        transcript_path: str
        cwd: str
        directory: str
        source: Literal["slash_command", "register_repo_root"]

    class DirectoryAdded(DirectoryAddedAlways, total=False):
        prompt_id: str
        permission_mode: str
        agent_id: str
        agent_type: str
        effort: dict[str, Any]
        model: str
        context_window: dict[str, Any]

    class FileChangedAlways(TypedDict):
        hook_event_name: Literal["FileChanged"]
        session_id: str
        transcript_path: str
        cwd: str
        file_path: str
        event: Literal["change", "add", "unlink"]

    class FileChanged(FileChangedAlways, total=False):
        prompt_id: str
        permission_mode: str
        agent_id: str
        agent_type: str
        effort: dict[str, Any]
        model: str
        context_window: dict[str, Any]

    class WorktreeCreateAlways(TypedDict):
        hook_event_name: Literal["WorktreeCreate"]
        session_id: str
        transcript_path: str
        cwd: str
        name: str

    class WorktreeCreate(WorktreeCreateAlways, total=False):
        prompt_id: str
        permission_mode: str
        agent_id: str
        agent_type: str
        effort: dict[str, Any]
        model: str
        context_window: dict[str, Any]

    class WorktreeRemoveAlways(TypedDict):
        hook_event_name: Literal["WorktreeRemove"]
        session_id: str
        transcript_path: str
        cwd: str
        worktree_path: str

    class WorktreeRemove(WorktreeRemoveAlways, total=False):
        prompt_id: str
        permission_mode: str
        agent_id: str
        agent_type: str
        effort: dict[str, Any]
        model: str
        context_window: dict[str, Any]

    class PreCompactAlways(TypedDict):
        hook_event_name: Literal["PreCompact"]
        session_id: str
        transcript_path: str
        cwd: str
        trigger: Literal["manual", "auto"]
        custom_instructions: str | None

    class PreCompact(PreCompactAlways, total=False):
        prompt_id: str
        permission_mode: str
        agent_id: str
        agent_type: str
        effort: dict[str, Any]
        model: str
        context_window: dict[str, Any]

    class PostCompactAlways(TypedDict):
        hook_event_name: Literal["PostCompact"]
        session_id: str
        transcript_path: str
        cwd: str
        trigger: Literal["manual", "auto"]
        compact_summary: str

    class PostCompact(PostCompactAlways, total=False):
        prompt_id: str
        permission_mode: str
        agent_id: str
        agent_type: str
        effort: dict[str, Any]
        model: str
        context_window: dict[str, Any]

    class PreModelSwitchAlways(TypedDict):
        hook_event_name: Literal["PreModelSwitch"]
        session_id: str
        transcript_path: str
        cwd: str
        from_model: str
        to_model: str
        requested_model: str | None
        source: Literal["sdk", "command", "picker"]
        context_tokens: float
        prompt_cache_warm: bool
        cache_ttl: Literal["5m", "1h"]
        estimated_cache_write_usd: float
        pricing: Literal["configured", "catalog", "default"]

    class PreModelSwitch(PreModelSwitchAlways, total=False):
        prompt_id: str
        permission_mode: str
        agent_id: str
        agent_type: str
        effort: dict[str, Any]
        model: str
        context_window: dict[str, Any]

    class PostModelSwitchAlways(TypedDict):
        hook_event_name: Literal["PostModelSwitch"]
        session_id: str
        transcript_path: str
        cwd: str
        from_model: str
        to_model: str
        requested_model: str | None
        source: Literal["resume", "sdk", "auto", "command", "picker"]
        context_tokens: float
        prompt_cache_warm: bool
        cache_ttl: Literal["5m", "1h"]
        estimated_cache_write_usd: float
        pricing: Literal["configured", "catalog", "default"]

    class PostModelSwitch(PostModelSwitchAlways, total=False):
        prompt_id: str
        permission_mode: str
        agent_id: str
        agent_type: str
        effort: dict[str, Any]
        model: str
        context_window: dict[str, Any]

    class ElicitationAlways(TypedDict):
        hook_event_name: Literal["Elicitation"]
        session_id: str
        transcript_path: str
        cwd: str
        mcp_server_name: str
        message: str

    class Elicitation(ElicitationAlways, total=False):
        prompt_id: str
        permission_mode: str
        agent_id: str
        agent_type: str
        effort: dict[str, Any]
        model: str
        context_window: dict[str, Any]
        mode: Literal["form", "url"]
        elicitation_id: str
        url: str
        requested_schema: dict[str, Any]

    class ElicitationResultAlways(TypedDict):
        hook_event_name: Literal["ElicitationResult"]
        session_id: str
        transcript_path: str
        cwd: str
        mcp_server_name: str
        action: Literal["accept", "decline", "cancel"]

    class ElicitationResult(ElicitationResultAlways, total=False):
        prompt_id: str
        permission_mode: str
        agent_id: str
        agent_type: str
        effort: dict[str, Any]
        model: str
        context_window: dict[str, Any]
        mode: Literal["form", "url"]
        elicitation_id: str
        content: dict[str, Any]

    class SessionEndAlways(TypedDict):
        hook_event_name: Literal["SessionEnd"]
        session_id: str
        transcript_path: str
        cwd: str
        reason: Literal["resume", "clear", "other", "logout", "prompt_input_exit"]

    class SessionEnd(SessionEndAlways, total=False):
        prompt_id: str
        permission_mode: str
        agent_id: str
        agent_type: str
        effort: dict[str, Any]
        model: str
        context_window: dict[str, Any]
