from typing import Any

from campaign.forms.base import ActionForm, form_for
from campaign.forms.fields import Choice, Flag, Id, Text
from campaign.models.notes import Note


@form_for("write_note")
class NoteForm(ActionForm):
    """The quick box beside the log sends `secret` in place of an audience."""

    text = Text()
    audience = Choice(Note.Audience.values, required=False)
    secret = Flag()

    def values(self) -> dict[str, Any]:
        read = self.cleaned_data
        usual = Note.Audience.REFEREE if read["secret"] else Note.Audience.PARTY
        return {"text": read["text"], "audience": read["audience"] or usual.value}


@form_for("remove_note")
class OneNoteForm(ActionForm):
    note = Id()


@form_for("edit_note")
class EditNoteForm(OneNoteForm):
    text = Text()
    was = Text()


@form_for("pin_note")
class PinForm(OneNoteForm):
    pinned = Flag()


@form_for("name_note_taker")
class NoteTakerForm(ActionForm):
    creature = Id(required=False)
