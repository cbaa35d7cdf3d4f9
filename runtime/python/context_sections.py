"""Context for Claude."""

from __future__ import annotations

from .decisions import Decision
from .facts import CONTEXT_CAP
from .secrets import hide_secrets
from .text import clip, width_of


def markup_escaped(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def render_context(hook_name: str, sections: list[Decision]) -> str:
    """Tagged sections that name the hook. The text cannot close its tag, and all fits in Claude Code's cap."""
    room, rendered = CONTEXT_CAP + 1, {}
    # Shortest first, so that only the long sections are cut.
    for done, each in enumerate(sorted(sections, key=lambda each: len(each.text))):
        title = each.title and ' title="' + markup_escaped(clip(each.title, 100)).replace('"', "&quot;") + '"'
        start, end = f'<hook-context hook="{hook_name}"{title}>\n', "\n</hook-context>"
        share = room // (len(sections) - done) - width_of(start + end) - 1
        rendered[each] = start + clip(markup_escaped(hide_secrets(each.text.strip(), CONTEXT_CAP)), share) + end
        room -= width_of(rendered[each]) + 1
    return clip("\n".join(map(rendered.__getitem__, sections)), CONTEXT_CAP)
