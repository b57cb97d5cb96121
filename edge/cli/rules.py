import click

from edge.cli import _options


@click.command("rules")
@click.argument("model", required=False, metavar="[ALPHABET]")
@_options.alphabet
def command(model: str | None, alphabet: str) -> None:
    from edge.recognition.published.recognizer import PublishedRecognizer
    from edge.recognition.recognizer import Recognizer

    recognizer = Recognizer.load(model or alphabet)
    if isinstance(recognizer, PublishedRecognizer):
        print("\n".join(recognizer.model.describe()))
    else:
        from edge.recognition.rule_text import describe_rules

        print(describe_rules(recognizer.rule_base))
