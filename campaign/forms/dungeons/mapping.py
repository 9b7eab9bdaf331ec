"""Forms for the mapper's map."""

from campaign.forms.base import ActionForm, ChangesForm, form_for
from campaign.forms.dungeons.exploring import DoerForm
from campaign.forms.dungeons.keying import DIRECTIONS, KINDS, NewWayForm, SpotForm
from campaign.forms.fields import Choice, Flag, Id, Line, Number
from rules.dungeons.plans import LONGEST_NAME
from rules.dungeons.ways import LONGEST, WayKind

form_for("appoint_mapper")(DoerForm)


class ChartForm(ActionForm):
    dungeon = Id()


@form_for("draw_room")
class DrawRoomForm(ChartForm):
    beside = Id(required=False)
    name = Line(LONGEST_NAME, label="Name", error_messages={"required": "Give it a name."})
    kind = Choice([*KINDS, ("", "No way between")], label="Joined by", required=False, initial=WayKind.DOOR.value)
    bearing = Choice(DIRECTIONS, label="Direction", required=False)
    feet = Number(1, LONGEST, label="Feet", required=False)
    is_label = Flag()


@form_for("draw_way")
class DrawWayForm(ChartForm, NewWayForm):
    start = Id()
    end = Id(required=False)
    feet = Number(1, LONGEST, label="Feet", required=False)
    leads_out = Flag(label="It leads outside")


@form_for("edit_mark")
class EditMarkForm(ChangesForm):
    dungeon = Id()
    mark = Id()
    name = Line(LONGEST_NAME, label="Name", required=False)
    note = Line(200, label="Note", required=False)
    has_trap = Flag(label="Trapped")
    kind = Choice(KINDS, label="Kind")
    feet = Number(1, LONGEST, label="Feet", required=False)


@form_for("move_mark")
class MoveMarkForm(ChartForm, SpotForm):
    box = Id()


@form_for("erase_mark", "mark_our_place")
class MarkForm(ChartForm):
    mark = Id()
