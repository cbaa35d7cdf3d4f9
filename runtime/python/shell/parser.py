"""Reading shell commands."""

from __future__ import annotations

import re

from .limits import Budget
from .syntax import Node, Part, Redirect, Word
from .word_reader import WordReader

BLANKS = re.compile(r"[ \t]*(?:\\\n[ \t]*)*(?:#.*)?")
KEYWORD = re.compile(
    r"(?:[{}]|\[\[|if|then|elif|else|fi|for|select|while|until|do|done|case|esac|function|coproc)(?![^\s;&|()<>])"
    r"|!(?=\s)|time(?: -p)?(?= +(?:[({]|for |while |if ))|[()]"
)
REDIRECTION = re.compile(r"(\d*|\{\w+\})(<<<|<<-?|[<>]&|<>|>>|>\||[<>](?!\())|()(&>>?)")
ASSIGNMENT = re.compile(r"(?a)[A-Za-z_]\w*(?:\[\w*\])?\+?=")


class Parser(WordReader):
    """Every branch is taken, so `if` and `case` are only groups, and both sides of `&&` and `||` run."""

    def __init__(self, source: str, budget: Budget, offset: int = 0) -> None:
        super().__init__(source, budget, offset)
        budget.spend(len(source))
        # The here-documents whose bodies start after the next line break.
        self.pending: list[Redirect] = []
        self.open_substitutions = 0

    def substitution(self) -> list[Node]:
        outer, self.pending = self.pending, []
        self.open_substitutions += 1
        script = self.script(")")
        self.open_substitutions -= 1
        self.pending = outer + self.pending
        return script

    def backquoted(self, start: int, end: int) -> list[Node]:
        inner = Parser(re.sub(r"\\([$`\\])", r"\1", self.source[start:end]), self.budget, self.offset + start)
        script = inner.script()
        # Where an escape was taken out, its positions are no longer this text's.
        self.has_errors |= inner.has_errors or len(inner.source) != end - start
        return script

    def peek(self) -> str:
        """Skips blanks and a comment, and gives the next character."""
        self.budget.spend()
        if blanks := BLANKS.match(self.source, self.at):
            self.at = blanks.end()
        return self.source[self.at : self.at + 1]

    def skip_lines(self) -> str:
        while (char := self.peek()) == "\n":
            self.at += 1
            pending, self.pending = self.pending, []
            for redirect in pending:
                self.here_document(redirect)
        return char

    def here_document(self, redirect: Redirect) -> None:
        delimiter, start = redirect.target, self.at
        name = re.sub(r"""['"\\]""", "", delimiter.text)
        tabs = r"\t*" if redirect.operator == "<<-" else ""
        closing = rf"(?m)^{tabs}{re.escape(name)}(?:$\n?{r'|(?=[)])' if self.open_substitutions else ''})"
        self.budget.spend(len(name), 20)
        found = re.compile(closing).search(self.source, start)
        end, self.at = found.span() if found else (len(self.source), len(self.source))
        is_plain = name != delimiter.text
        parts = [Part("text", self.source[start:end], True)] if is_plain else self.expansions_in(start, end)
        redirect.target = Word(parts)

    def script(self, closer: str = "") -> list[Node]:
        """Reads commands up to and past a closing word. With "esac", it reads one branch and stops before its end."""
        nodes: list[Node] = []
        while char := self.skip_lines():
            keyword = found[0] if (found := KEYWORD.match(self.source, self.at)) else ""
            if closer == "esac" and (keyword == "esac" or self.take(r";;&?|;&")):
                return nodes
            if keyword in (")", "}", "fi", "done", "esac"):
                self.at += len(keyword)
                if keyword == closer:
                    return nodes
                self.has_errors = True
            elif keyword in ("then", "elif", "else", "do", "!", "coproc") or keyword.startswith("time"):
                self.at += len(keyword)
                if nodes and keyword in ("then", "do"):
                    nodes[-1].followed_by = keyword
            elif char in ";&|" and not self.source.startswith("&>", self.at):
                self.at += 1
            else:
                nodes.append(self.pipeline())
        self.has_errors |= closer != ""
        return nodes

    def pipeline(self) -> Node:
        """A command in the background is a pipeline of one, since it too runs in a subshell."""
        stages = [self.command()]
        while self.peek() == "|" and self.take(r"\|(?!\|)&?"):
            self.skip_lines()
            stages.append(self.command())
        node = Node("pipeline", stages) if len(stages) > 1 or self.take(r"&(?![&>])") else stages[0]
        if self.source.startswith(("&&", "||"), self.at):
            node.followed_by = self.source[self.at : self.at + 2]
        return node

    def command(self) -> Node:
        start = self.at
        node = self.compound() or Node("simple")
        end, names_program = self.at, False
        while (char := self.peek()) and char not in "\n;|)":
            if found := REDIRECTION.match(self.source, self.at):
                self.at = found.end()
                self.peek()
                node.redirects.append(Redirect(found[1] or "", found[2] or found[4], self.word()))
                if found[2] in ("<<", "<<-"):
                    self.pending.append(node.redirects[-1])
            elif char == "&" or node.kind != "simple":
                break
            elif char != "(":
                node.words.append(self.argument())
                names_program |= not node.words[-1].assigns
            elif len(node.words) == 1 and names_program and self.take(r"\([ \t]*\)"):
                return self.function(node.words[0].text)
            else:
                self.has_errors = True
                break
            end = self.at
        self.budget.spend(end - start if node.kind == "simple" else 0)
        node.text = self.source[start:end]
        return node

    def argument(self) -> Word:
        word = self.word()
        if found := ASSIGNMENT.match(word.text):
            word.assigns = found[0]
            if found[0] == word.text and self.take(r"\("):
                word.items = self.words_up_to(")")
        return word

    def words_up_to(self, closer: str) -> list[Word]:
        """Reads past a closing text, and takes no operator before it for one."""
        words: list[Word] = []
        while self.skip_lines():
            if self.source.startswith(closer, self.at):
                self.at += len(closer)
                return words
            word = self.word()
            if word.text:
                words.append(word)
            else:
                self.at += 1
        self.has_errors = True
        return words

    def function(self, name: str) -> Node:
        self.skip_lines()
        return Node("function", [self.command()], name)

    def compound(self) -> Node | None:
        node = Node("group")
        if (operand := self.arithmetic()) is not None:
            node.words = [Word(operand)]
            return node
        keyword = found[0] if (found := KEYWORD.match(self.source, self.at)) else ""
        if keyword not in ("(", "{", "[[", "if", "while", "until", "for", "select", "case", "function"):
            return None
        self.at += len(keyword)
        self.peek()
        if keyword == "function":
            name = self.word().text
            self.take(r"[ \t]*\([ \t]*\)")
            return self.function(name)
        if keyword in ("for", "select"):
            return self.for_loop()
        if keyword == "[[":
            node.words = self.words_up_to("]]")
        elif keyword == "case":
            node.words = [self.word()]
            while self.skip_lines() and not self.take(r"(?:in\s+)?esac\b"):
                node.words += self.words_up_to(")")
                node.body += self.script("esac")
        else:
            node.kind = {"(": "subshell", "while": "while", "until": "while"}.get(keyword, "group")
            node.body = self.script({"(": ")", "{": "}", "if": "fi"}.get(keyword, "done"))
        return node

    def for_loop(self) -> Node:
        operand = self.arithmetic()
        node = Node("for", name=self.word().text) if operand is None else Node("group")
        node.words = [Word(operand or [Part("variable", "@", True)])]
        if self.skip_lines() and self.take(r"in\b"):
            node.words = []
            while self.peek() and (word := self.word()).text:
                node.words.append(word)
        node.body = self.script("}" if self.take(r"[ \t;]*\{\s") else "done")
        return node
