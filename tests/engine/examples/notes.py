from campaign.models.notes import Note
from tests.engine.example import OWN, SECRET, after, at_once
from tests.engine.stage import player, referee, second_player

ROWS = {"note": lambda game: Note.objects.get()}
WRITTEN = [player("write_note", text="We owe the ferryman.")]

EXAMPLES = [
    at_once(WRITTEN[0]),
    at_once(referee("write_note", text="The ferryman is a spy.", secret="on"), SECRET),
    after(WRITTEN, player("edit_note", note="@note", was="We owe the ferryman.", text="Paid."), OWN),
    after(WRITTEN, player("pin_note", note="@note", pinned="on"), OWN),
    after(WRITTEN, player("remove_note", note="@note"), OWN),
    at_once(player("name_note_taker", creature="@Mira")),
]

SECRETS = {
    "private notes": (
        (),
        [],
        [
            second_player("write_note", text="Aldo is a spy.", audience="private"),
            second_player("pin_note", note="@note", pinned="on"),
        ],
    ),
}
