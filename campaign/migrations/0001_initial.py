import uuid

import django.contrib.auth.models
import django.contrib.auth.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Campaign",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=80)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("dice_system", models.CharField(default="target-numbers", max_length=20)),
                ("factor_step", models.SmallIntegerField(default=3)),
                ("players_pick_factors", models.BooleanField(default=True)),
                ("blight", models.SmallIntegerField(default=-1)),
                ("score_method", models.CharField(default="in-order", max_length=20)),
                ("first_hit_points", models.CharField(default="rolled", max_length=20)),
                ("starting_xp", models.IntegerField(default=0)),
                ("level_caps", models.BooleanField(default=True)),
                ("inheritance", models.BooleanField(default=False)),
                ("open_classes", models.BooleanField(default=False)),
                ("elf_takes_better_saves", models.BooleanField(default=False)),
                ("encumbrance", models.CharField(default="detailed", max_length=20)),
                ("wandering_chance", models.SmallIntegerField(default=1)),
                ("wandering_interval", models.SmallIntegerField(default=1)),
                ("wandering_table", models.CharField(blank=True, max_length=10)),
                ("lost_targets", models.CharField(default="20 18 17", max_length=20)),
                ("encounter_targets", models.CharField(default="20 19 18", max_length=20)),
                ("living_cost_cp", models.BigIntegerField(default=0)),
                ("animal_upkeep_cp", models.BigIntegerField(default=0)),
                ("months", models.TextField(blank=True)),
                ("weekdays", models.CharField(blank=True, max_length=400)),
                ("first_year", models.IntegerField(default=412)),
                ("first_day", models.IntegerField(default=0)),
                ("time_zone", models.CharField(default="UTC", max_length=60)),
                ("follows_real_weeks", models.BooleanField(default=True)),
                ("world_base", models.BigIntegerField(default=0)),
                ("real_days_counted", models.IntegerField(default=0)),
                ("counting_since", models.DateField(null=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Guess",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("address", models.CharField(db_index=True, max_length=45)),
                ("at", models.DateTimeField(auto_now_add=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Server",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("open_sign_up", models.BooleanField(default=False)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="User",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                ("last_login", models.DateTimeField(blank=True, null=True, verbose_name="last login")),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        error_messages={"unique": "A user with that username already exists."},
                        help_text="Required. 150 characters or fewer. Letters, digits and @/./+/-/_ only.",
                        max_length=150,
                        unique=True,
                        validators=[django.contrib.auth.validators.UnicodeUsernameValidator()],
                        verbose_name="username",
                    ),
                ),
                ("first_name", models.CharField(blank=True, max_length=150, verbose_name="first name")),
                ("last_name", models.CharField(blank=True, max_length=150, verbose_name="last name")),
                ("email", models.EmailField(blank=True, max_length=254, verbose_name="email address")),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                ("date_joined", models.DateTimeField(default=django.utils.timezone.now, verbose_name="date joined")),
                ("name", models.CharField(max_length=60)),
                ("is_owner", models.BooleanField(default=False)),
                ("may_start_campaigns", models.BooleanField(default=False)),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "verbose_name": "user",
                "verbose_name_plural": "users",
                "abstract": False,
            },
            managers=[
                ("objects", django.contrib.auth.models.UserManager()),
            ],
        ),
        migrations.CreateModel(
            name="Character",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("species", models.CharField(max_length=20)),
                ("character_class", models.CharField(max_length=20)),
                ("level", models.SmallIntegerField(default=1)),
                ("xp", models.IntegerField(default=0)),
                ("alignment", models.CharField(max_length=10)),
                ("strength", models.SmallIntegerField()),
                ("intelligence", models.SmallIntegerField()),
                ("wisdom", models.SmallIntegerField()),
                ("dexterity", models.SmallIntegerField()),
                ("constitution", models.SmallIntegerField()),
                ("charisma", models.SmallIntegerField()),
                ("hit_die_faces", models.JSONField(default=list)),
                ("languages", models.JSONField(default=list)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Chart",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("known", models.TextField(blank=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "character",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.character"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Consequence",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("text", models.TextField()),
                ("doer", models.CharField(max_length=90)),
                ("at", models.BigIntegerField()),
                (
                    "audience",
                    models.CharField(
                        choices=[
                            ("party", "Those who were there"),
                            ("everyone", "Everyone"),
                            ("referee", "Only the referee"),
                        ],
                        max_length=10,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ["-at", "-created_at"],
            },
        ),
        migrations.CreateModel(
            name="Creature",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=90)),
                ("hp", models.IntegerField()),
                ("max_hp", models.IntegerField()),
                ("position", models.IntegerField(default=0)),
                ("own_clock", models.BigIntegerField(null=True)),
                ("days_unfed", models.SmallIntegerField(default=0)),
                ("exploring_since", models.BigIntegerField(null=True)),
                ("ac_ruling", models.SmallIntegerField(default=0)),
                ("speed_ruling", models.SmallIntegerField(null=True)),
                ("has_haul", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "keeper",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="campaign.creature",
                    ),
                ),
            ],
            options={
                "ordering": ["position", "name", "id"],
            },
        ),
        migrations.AddField(
            model_name="character",
            name="creature",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.DO_NOTHING, related_name="character", to="campaign.creature"
            ),
        ),
        migrations.CreateModel(
            name="Bystander",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "consequence",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="bystanders",
                        to="campaign.consequence",
                    ),
                ),
                (
                    "creature",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.creature"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Debt",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("owed_for", models.CharField(max_length=200)),
                ("cp", models.BigIntegerField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "creature",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.creature"
                    ),
                ),
            ],
            options={
                "ordering": ["owed_for"],
            },
        ),
        migrations.CreateModel(
            name="Domain",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("in_town", models.BooleanField(default=False)),
                ("in_favour", models.BooleanField(default=True)),
                ("at_war", models.BooleanField(default=False)),
                ("has_followers", models.BooleanField(default=False)),
                ("settlers", models.IntegerField(default=0)),
                ("yearly_tax_cp", models.BigIntegerField(default=1000)),
                ("reckoned_until", models.BigIntegerField()),
                ("tax_due_cp", models.BigIntegerField(default=0)),
                ("wages_due_cp", models.BigIntegerField(default=0)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "lord",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.creature"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Company",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("kind", models.CharField(max_length=80)),
                ("count", models.IntegerField()),
                ("wage_cp", models.BigIntegerField(default=0)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "domain",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="companies", to="campaign.domain"
                    ),
                ),
            ],
            options={
                "ordering": ["kind", "wage_cp"],
            },
        ),
        migrations.CreateModel(
            name="DungeonChart",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ChartHolder",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.character"
                    ),
                ),
                (
                    "chart",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="holders",
                        to="campaign.dungeonchart",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="DungeonLevel",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("number", models.SmallIntegerField()),
                ("wandering_chance", models.SmallIntegerField(null=True)),
                ("wandering_interval", models.SmallIntegerField(null=True)),
                ("wandering_table", models.CharField(blank=True, max_length=10)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Delve",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("started_at", models.BigIntegerField()),
                ("ended_at", models.BigIntegerField(null=True)),
                ("lit", models.BooleanField(default=False)),
                ("is_running", models.BooleanField(default=False)),
                ("rounds_run", models.IntegerField(default=0)),
                ("has_looked", models.BooleanField(default=False)),
                ("sight", models.JSONField(default=dict)),
                ("spot", models.UUIDField(null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "level",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.dungeonlevel"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Encounter",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                (
                    "step",
                    models.CharField(
                        choices=[
                            ("surprise", "Surprise and reaction"),
                            ("distance", "Distance"),
                            ("initiative", "Initiative"),
                            ("response", "Response"),
                            ("declare", "Declare"),
                            ("morale", "Morale"),
                            ("movement", "Movement"),
                            ("missiles", "Missiles"),
                            ("spells", "Spells"),
                            ("melee", "Melee"),
                            ("slow", "Slow weapons"),
                        ],
                        default="surprise",
                        max_length=12,
                    ),
                ),
                ("distance", models.IntegerField(null=True)),
                ("open_ground", models.BooleanField(default=True)),
                (
                    "response",
                    models.CharField(
                        blank=True,
                        choices=[("fight", "Fight"), ("run", "Run"), ("talk", "Talk"), ("wait", "Wait")],
                        max_length=6,
                    ),
                ),
                ("round", models.IntegerField(default=0)),
                ("acting_on", models.SmallIntegerField(null=True)),
                ("began_at_once", models.BooleanField(default=False)),
                ("turning_failed", models.JSONField(default=list)),
                ("chase_length", models.IntegerField(default=0)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "speaker",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="campaign.creature",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Invite",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("expires_at", models.DateTimeField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="invites", to="campaign.campaign"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="JournalEntry",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("form_key", models.CharField(max_length=64)),
                ("label", models.CharField(max_length=120)),
                (
                    "state",
                    models.CharField(
                        choices=[("done", "Done"), ("undone", "Undone"), ("final", "Final")], max_length=6
                    ),
                ),
                ("sequence", models.BigIntegerField()),
                ("redone", models.BooleanField(default=False)),
                ("player_may_undo", models.BooleanField()),
                ("seen_by", models.JSONField(default=list)),
                ("seen_by_the_party", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("model", models.CharField(max_length=40)),
                ("row", models.UUIDField(db_index=True)),
                ("before", models.JSONField(null=True)),
                ("after", models.JSONField(null=True)),
                ("read_only", models.BooleanField(default=False)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="changes", to="campaign.journalentry"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Journey",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("col", models.SmallIntegerField(null=True)),
                ("row", models.SmallIntegerField(null=True)),
                ("terrain", models.CharField(default="grassland", max_length=12)),
                ("along", models.CharField(blank=True, max_length=5)),
                ("weather", models.CharField(default="fair", max_length=12)),
                ("set_out_at", models.BigIntegerField(default=0)),
                ("heading", models.CharField(blank=True, max_length=12)),
                ("intent", models.CharField(blank=True, max_length=12)),
                ("carried", models.IntegerField(default=0)),
                ("guided", models.BooleanField(default=False)),
                ("foraging", models.BooleanField(default=False)),
                ("spent_until", models.BigIntegerField(default=0)),
                ("halt", models.TextField(blank=True)),
                ("veer", models.SmallIntegerField(default=0)),
                ("pivot", models.JSONField(default=list)),
                ("trodden", models.JSONField(default=list)),
                ("glimpsed", models.JSONField(default=list)),
                ("marched", models.IntegerField(default=0)),
                ("toil", models.IntegerField(default=0)),
                ("has_foraged", models.BooleanField(default=False)),
                ("has_hunted", models.BooleanField(default=False)),
                ("tallied_until", models.BigIntegerField(default=0)),
                ("resting_since", models.BigIntegerField(default=0)),
                ("travel_days", models.SmallIntegerField(default=0)),
                ("was_forced", models.BooleanField(default=False)),
                ("skins_drunk", models.IntegerField(default=0)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="LedgerLine",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("number", models.IntegerField()),
                ("at", models.BigIntegerField()),
                ("text", models.CharField(max_length=200)),
                ("cp", models.BigIntegerField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "domain",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="ledger", to="campaign.domain"
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="LostBook",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("spells", models.JSONField(default=list)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "creature",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.creature"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Mapper",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "character",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.character"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Monster",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=80)),
                ("ac", models.SmallIntegerField(null=True)),
                ("hit_dice", models.CharField(max_length=20)),
                ("thac0", models.SmallIntegerField()),
                ("attacks", models.TextField()),
                ("movement", models.CharField(max_length=80)),
                ("saves", models.JSONField()),
                ("morale", models.SmallIntegerField(null=True)),
                ("xp", models.IntegerField()),
                ("tags", models.JSONField(default=list)),
                ("fixed_hp", models.IntegerField(null=True)),
                ("number_appearing", models.CharField(max_length=20)),
                ("number_in_lair", models.CharField(blank=True, default="", max_length=20)),
                ("size", models.CharField(default="medium", max_length=10)),
                ("intelligence", models.SmallIntegerField(null=True)),
                ("alignment", models.CharField(default="any", max_length=20)),
                ("treasure", models.CharField(blank=True, default="", max_length=40)),
                ("possessions", models.JSONField(default=list)),
                ("notes", models.TextField(blank=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ["name", "id"],
            },
        ),
        migrations.CreateModel(
            name="Occasion",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=80)),
                ("text", models.TextField(blank=True)),
                ("at", models.BigIntegerField()),
                ("yearly", models.BooleanField(default=False)),
                ("secret", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ["at", "name"],
            },
        ),
        migrations.CreateModel(
            name="Party",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=80)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("clock", models.BigIntegerField(default=0)),
                ("abreast", models.SmallIntegerField(default=1)),
                ("scene", models.TextField(blank=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "delve",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.delve"
                    ),
                ),
                (
                    "encounter",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="campaign.encounter",
                    ),
                ),
                (
                    "journey",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="campaign.journey",
                    ),
                ),
                (
                    "note_taker",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="campaign.creature",
                    ),
                ),
            ],
            options={
                "ordering": ["created_at"],
            },
        ),
        migrations.CreateModel(
            name="Note",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                (
                    "audience",
                    models.CharField(
                        choices=[
                            ("party", "The whole party"),
                            ("referee", "Me and the referee"),
                            ("private", "Only me"),
                        ],
                        max_length=10,
                    ),
                ),
                ("text", models.TextField()),
                ("searchable", models.TextField()),
                ("pinned", models.BooleanField(default=False)),
                ("game_time", models.BigIntegerField()),
                ("where", models.CharField(blank=True, max_length=200)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "party",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.party"
                    ),
                ),
            ],
            options={
                "ordering": ["-pinned", "-created_at"],
            },
        ),
        migrations.AddField(
            model_name="journey",
            name="party",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.party"
            ),
        ),
        migrations.AddField(
            model_name="journalentry",
            name="party",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="campaign.party",
            ),
        ),
        migrations.AddField(
            model_name="creature",
            name="party",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.party"
            ),
        ),
        migrations.CreateModel(
            name="Applicant",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=90)),
                ("species", models.CharField(max_length=20)),
                ("character_class", models.CharField(max_length=20)),
                ("level", models.SmallIntegerField()),
                ("scores", models.JSONField()),
                ("hit_die_faces", models.JSONField()),
                ("kit", models.JSONField()),
                ("answer", models.CharField(blank=True, max_length=20)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "party",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.party"
                    ),
                ),
            ],
            options={
                "ordering": ["name", "id"],
            },
        ),
        migrations.CreateModel(
            name="Peril",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("cause", models.CharField(max_length=200)),
                ("does", models.JSONField()),
                ("name", models.CharField(max_length=80)),
                ("caster_level", models.SmallIntegerField(null=True)),
                ("alignment", models.CharField(blank=True, max_length=10)),
                ("damage", models.IntegerField(default=0)),
                ("resisted_damage", models.IntegerField(default=0)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "creature",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.creature"
                    ),
                ),
            ],
            options={
                "ordering": ["created_at"],
            },
        ),
        migrations.CreateModel(
            name="Place",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=80)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("dungeon", "Dungeon"),
                            ("town", "Town"),
                            ("lair", "Lair"),
                            ("stronghold", "Stronghold"),
                            ("landmark", "Landmark"),
                            ("room", "Room"),
                            ("pile", "Pile"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="party",
            name="ground",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.place"
            ),
        ),
        migrations.AddField(
            model_name="dungeonlevel",
            name="place",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.place"
            ),
        ),
        migrations.AddField(
            model_name="dungeonchart",
            name="dungeon",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.place"
            ),
        ),
        migrations.AddField(
            model_name="domain",
            name="place",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.place"
            ),
        ),
        migrations.CreateModel(
            name="Plan",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("goal", models.CharField(blank=True, max_length=200)),
                ("destination", models.CharField(blank=True, max_length=80)),
                ("route", models.JSONField(default=list)),
                ("walked", models.IntegerField(default=0)),
                ("miles", models.IntegerField(default=0)),
                ("terrain", models.CharField(default="grassland", max_length=12)),
                ("days_there", models.SmallIntegerField(default=1)),
                ("hours_of_light", models.SmallIntegerField(default=6)),
                ("returning", models.BooleanField(default=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "party",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.party"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="PreparedEncounter",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=80)),
                ("monsters", models.JSONField()),
                ("pasted", models.TextField(blank=True, default="")),
                ("alias", models.CharField(blank=True, max_length=60)),
                ("distance", models.IntegerField(null=True)),
                ("notes", models.TextField(blank=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ["name", "id"],
            },
        ),
        migrations.CreateModel(
            name="Project",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("cost_cp", models.BigIntegerField(default=0)),
                ("turns", models.IntegerField(default=1)),
                ("roll", models.CharField(blank=True, max_length=60)),
                ("gain", models.CharField(blank=True, max_length=60)),
                ("pursuit", models.CharField(max_length=80)),
                ("title", models.CharField(max_length=160)),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("declared", "Awaits a ruling"),
                            ("under way", "Under way"),
                            ("paused", "Paused"),
                            ("to roll", "To be rolled"),
                            ("to describe", "Awaits its result"),
                            ("done", "Done"),
                            ("dropped", "Dropped"),
                        ],
                        default="declared",
                        max_length=12,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("detail", models.TextField(blank=True)),
                ("choice", models.CharField(blank=True, max_length=120)),
                ("count", models.IntegerField(default=1)),
                ("worked", models.JSONField(default=list)),
                ("rolled", models.CharField(blank=True, max_length=80)),
                ("succeeded", models.BooleanField(default=True)),
                ("is_described", models.BooleanField(default=False)),
                ("result", models.TextField(blank=True)),
                ("changed", models.TextField(blank=True)),
                ("changed_secretly", models.BooleanField(default=False)),
                ("ended_at", models.BigIntegerField(null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "creature",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.creature"
                    ),
                ),
                (
                    "place",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.place"
                    ),
                ),
            ],
            options={
                "ordering": ["created_at"],
            },
        ),
        migrations.CreateModel(
            name="RandomTable",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=80)),
                ("dice", models.CharField(blank=True, max_length=20)),
                ("text", models.TextField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ["name", "id"],
            },
        ),
        migrations.AddField(
            model_name="dungeonlevel",
            name="own_table",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.randomtable"
            ),
        ),
        migrations.CreateModel(
            name="Recap",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("title", models.CharField(max_length=200)),
                ("began_at", models.BigIntegerField()),
                ("ended_at", models.BigIntegerField()),
                ("story", models.TextField(blank=True)),
                ("sections", models.JSONField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "party",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.party"
                    ),
                ),
            ],
            options={
                "ordering": ["-created_at"],
            },
        ),
        migrations.CreateModel(
            name="Death",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("at", models.BigIntegerField()),
                ("place", models.CharField(blank=True, max_length=200)),
                ("cause", models.CharField(blank=True, max_length=200)),
                ("epitaph", models.CharField(blank=True, max_length=300)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "creature",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.creature"
                    ),
                ),
                (
                    "heir",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="campaign.character",
                    ),
                ),
                (
                    "party",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.party"
                    ),
                ),
                (
                    "recap",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.recap"
                    ),
                ),
            ],
            options={
                "ordering": ["-at", "creature__name"],
            },
        ),
        migrations.CreateModel(
            name="Region",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("number", models.SmallIntegerField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.randomtable"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Remark",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                (
                    "kind",
                    models.CharField(choices=[("question", "Question"), ("declaration", "Declaration")], max_length=12),
                ),
                ("text", models.TextField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "creature",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.creature"
                    ),
                ),
            ],
            options={
                "ordering": ["created_at"],
            },
        ),
        migrations.CreateModel(
            name="Repertoire",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("book", models.JSONField(default=list)),
                ("chosen", models.JSONField(default=list)),
                ("ready", models.JSONField(default=list)),
                ("spent", models.JSONField(default=list)),
                ("studied_at", models.BigIntegerField(null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "creature",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.creature"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="RollCall",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("roll", models.CharField(max_length=40)),
                ("picks", models.JSONField(default=dict)),
                ("reason", models.CharField(blank=True, max_length=200)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "creature",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.creature"
                    ),
                ),
            ],
            options={
                "ordering": ["created_at"],
            },
        ),
        migrations.CreateModel(
            name="Room",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("key", models.UUIDField(default=uuid.uuid4)),
                ("number", models.SmallIntegerField()),
                ("description", models.TextField(blank=True)),
                ("notes", models.TextField(blank=True)),
                ("monsters", models.TextField(blank=True)),
                ("monsters_met", models.BooleanField(default=False)),
                ("monsters_warned", models.BooleanField(default=False)),
                ("treasure", models.TextField(blank=True)),
                ("is_lit", models.BooleanField(default=False)),
                ("x", models.IntegerField()),
                ("y", models.IntegerField()),
                ("width", models.SmallIntegerField(null=True)),
                ("height", models.SmallIntegerField(null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "level",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.dungeonlevel"
                    ),
                ),
                (
                    "place",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="room", to="campaign.place"
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.AddField(
            model_name="delve",
            name="room",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.room"
            ),
        ),
        migrations.CreateModel(
            name="Rumour",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("number", models.IntegerField()),
                ("text", models.TextField()),
                ("truth", models.CharField(max_length=12)),
                ("notes", models.TextField(blank=True)),
                ("is_current", models.BooleanField(default=True)),
                ("is_exposed", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Hearing",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("at", models.BigIntegerField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "creature",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.creature"
                    ),
                ),
                (
                    "rumour",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="hearings", to="campaign.rumour"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=60)),
                ("role", models.CharField(choices=[("referee", "Referee"), ("player", "Player")], max_length=10)),
                ("removed", models.BooleanField(default=False)),
                ("real_dice", models.BooleanField(default=False)),
                ("version", models.BigIntegerField(default=0)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="seats", to="campaign.campaign"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["created_at"],
            },
        ),
        migrations.CreateModel(
            name="PendingRoll",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("fingerprint", models.CharField(max_length=64)),
                ("order", models.JSONField()),
                ("occasion", models.TextField(blank=True)),
                ("moment", models.CharField(max_length=80)),
                ("thrown", models.JSONField(default=dict)),
                ("wanted", models.JSONField(default=list)),
                ("set_aside", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "party",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="campaign.party",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.seat"
                    ),
                ),
            ],
            options={
                "ordering": ["created_at"],
            },
        ),
        migrations.CreateModel(
            name="OneTimeLink",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("token_hash", models.CharField(max_length=64, unique=True)),
                (
                    "purpose",
                    models.CharField(
                        choices=[("owner", "Owner"), ("account", "Account"), ("seat", "Seat")], max_length=10
                    ),
                ),
                ("expires_at", models.DateTimeField()),
                (
                    "seat",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="links", to="campaign.seat"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="NoteReader",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "note",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="readers", to="campaign.note"
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.seat"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="note",
            name="author",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.seat"
            ),
        ),
        migrations.CreateModel(
            name="LogEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.UUIDField(default=uuid.uuid4, unique=True)),
                ("act", models.UUIDField(db_index=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("description", "Descriptions"),
                            ("talk", "Questions and declarations"),
                            ("roll", "Rolls"),
                            ("time", "Time and light"),
                            ("exploring", "Exploring"),
                            ("encounter", "Encounters"),
                            ("combat", "Combat"),
                            ("step", "Steps of a round"),
                            ("party", "Party and characters"),
                            ("note", "Notes"),
                            ("ruling", "Rulings"),
                        ],
                        max_length=12,
                    ),
                ),
                ("game_time", models.BigIntegerField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("text", models.TextField(blank=True)),
                ("rolls", models.JSONField(default=list)),
                ("secret", models.TextField(blank=True)),
                ("secret_rolls", models.JSONField(default=list)),
                ("reveals", models.BooleanField(default=False)),
                ("searchable", models.TextField(blank=True)),
                ("secret_searchable", models.TextField(blank=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "party",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="campaign.party",
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.seat"
                    ),
                ),
                (
                    "undone_by",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="campaign.seat",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="journalentry",
            name="seat",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.seat"
            ),
        ),
        migrations.CreateModel(
            name="Draft",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("set_aside", models.IntegerField(default=0)),
                ("scores", models.JSONField(default=list)),
                ("calling", models.CharField(default="", max_length=40)),
                ("level", models.SmallIntegerField(default=1)),
                ("xp", models.IntegerField(default=0)),
                ("trades", models.JSONField(null=True)),
                ("hit_die_faces", models.JSONField(default=list)),
                ("alignment", models.CharField(default="", max_length=10)),
                ("languages", models.JSONField(null=True)),
                ("spells", models.JSONField(null=True)),
                ("gold", models.IntegerField(null=True)),
                ("basket", models.JSONField(null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.seat"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="character",
            name="seat",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name="characters", to="campaign.seat"
            ),
        ),
        migrations.CreateModel(
            name="Bookmark",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("looked_at", models.DateTimeField()),
                ("read_until", models.DateTimeField()),
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.seat"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="SheetNote",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("shared", models.BooleanField()),
                ("text", models.TextField(blank=True)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.seat"
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "creature",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.creature"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Side",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=90)),
                ("aliases", models.JSONField(default=dict)),
                ("position", models.SmallIntegerField(default=0)),
                ("camp", models.SmallIntegerField(default=1)),
                ("distance", models.IntegerField(null=True)),
                ("charged_in", models.IntegerField(null=True)),
                ("revealed", models.BooleanField(default=False)),
                ("lurking", models.BooleanField(default=False)),
                ("surprised", models.BooleanField(default=False)),
                ("reaction", models.CharField(blank=True, max_length=12)),
                ("initiative", models.SmallIntegerField(null=True)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("standing", "Standing"),
                            ("broken", "Broken"),
                            ("running", "Running"),
                            ("fled", "Fled"),
                            ("surrendered", "Surrendered"),
                        ],
                        default="standing",
                        max_length=12,
                    ),
                ),
                ("morale_triggers_checked", models.JSONField(default=list)),
                ("dead_before", models.SmallIntegerField(default=0)),
                ("morale_passes", models.SmallIntegerField(default=0)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "encounter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.encounter"
                    ),
                ),
                (
                    "party",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.party"
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.AddField(
            model_name="journey",
            name="quarry",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.side"
            ),
        ),
        migrations.AddField(
            model_name="creature",
            name="side",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.side"
            ),
        ),
        migrations.CreateModel(
            name="Site",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("col", models.SmallIntegerField()),
                ("row", models.SmallIntegerField()),
                ("hidden", models.BooleanField(default=False)),
                ("notes", models.TextField(blank=True)),
                ("secret_notes", models.TextField(blank=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "place",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.place"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Sketch",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("key", models.UUIDField(default=uuid.uuid4)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("drawn_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("name", models.CharField(blank=True, max_length=80)),
                ("is_found", models.BooleanField(default=False)),
                ("level", models.SmallIntegerField()),
                ("x", models.IntegerField()),
                ("y", models.IntegerField()),
                ("note", models.CharField(blank=True, max_length=200)),
                ("is_label", models.BooleanField(default=False)),
                ("has_trap", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "chart",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.dungeonchart"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="StatBlock",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=80)),
                ("ac", models.SmallIntegerField(null=True)),
                ("hit_dice", models.CharField(max_length=20)),
                ("thac0", models.SmallIntegerField()),
                ("attacks", models.TextField()),
                ("movement", models.CharField(max_length=80)),
                ("saves", models.JSONField()),
                ("morale", models.SmallIntegerField(null=True)),
                ("xp", models.IntegerField()),
                ("tags", models.JSONField(default=list)),
                ("fixed_hp", models.IntegerField(null=True)),
                ("number_appearing", models.CharField(max_length=20)),
                ("number_in_lair", models.CharField(blank=True, default="", max_length=20)),
                ("size", models.CharField(default="medium", max_length=10)),
                ("intelligence", models.SmallIntegerField(null=True)),
                ("alignment", models.CharField(default="any", max_length=20)),
                ("treasure", models.CharField(blank=True, default="", max_length=40)),
                ("possessions", models.JSONField(default=list)),
                ("ac_known", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Spoils",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("to_search", models.IntegerField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "party",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.party"
                    ),
                ),
                (
                    "stat_block",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.statblock"
                    ),
                ),
            ],
            options={
                "ordering": ["stat_block__name", "id"],
            },
        ),
        migrations.AddField(
            model_name="creature",
            name="stat_block",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.statblock"
            ),
        ),
        migrations.CreateModel(
            name="StayingBehind",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.character"
                    ),
                ),
                (
                    "plan",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.plan"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Stroke",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("key", models.UUIDField(default=uuid.uuid4)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("drawn_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("name", models.CharField(blank=True, max_length=80)),
                ("is_found", models.BooleanField(default=False)),
                ("start", models.UUIDField()),
                ("end", models.UUIDField(null=True)),
                ("leads_out", models.BooleanField(default=False)),
                ("kind", models.CharField(max_length=8)),
                ("feet", models.IntegerField(null=True)),
                ("bearing", models.CharField(max_length=10)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "chart",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.dungeonchart"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Structure",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=80)),
                ("count", models.IntegerField()),
                ("each_cp", models.BigIntegerField()),
                ("material", models.CharField(blank=True, max_length=10)),
                (
                    "stage",
                    models.CharField(
                        choices=[("drawn", "Drawn"), ("ordered", "Ordered"), ("built", "Built")],
                        default="drawn",
                        max_length=10,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "domain",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="structures", to="campaign.domain"
                    ),
                ),
            ],
            options={
                "ordering": ["created_at", "name"],
            },
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("label", models.CharField(max_length=200)),
                ("xp", models.BigIntegerField(default=0)),
                ("is_place", models.BooleanField(default=False)),
                ("at", models.BigIntegerField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "party",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.party"
                    ),
                ),
            ],
            options={
                "ordering": ["at", "created_at", "label"],
            },
        ),
        migrations.CreateModel(
            name="Tract",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("number", models.IntegerField()),
                ("name", models.CharField(max_length=80)),
                ("col", models.SmallIntegerField(null=True)),
                ("row", models.SmallIntegerField(null=True)),
                ("is_cleared", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "domain",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="tracts", to="campaign.domain"
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Trap",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("line", models.CharField(max_length=200)),
                ("is_armed", models.BooleanField(default=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.room"
                    ),
                ),
            ],
            options={
                "ordering": ["line"],
            },
        ),
        migrations.CreateModel(
            name="Way",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("key", models.UUIDField(default=uuid.uuid4)),
                ("far_key", models.UUIDField(default=uuid.uuid4)),
                ("position", models.IntegerField(default=0)),
                ("kind", models.CharField(max_length=8)),
                ("feet", models.IntegerField()),
                ("bearing", models.CharField(blank=True, max_length=10)),
                ("name", models.CharField(blank=True, max_length=80)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("shut", "Shut"),
                            ("open", "Open"),
                            ("left", "Left open, and may shut"),
                            ("spiked", "Spiked open"),
                            ("barred", "Spiked shut"),
                        ],
                        default="shut",
                        max_length=6,
                    ),
                ),
                ("is_unlocked", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "end",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.room"
                    ),
                ),
                (
                    "start",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.room"
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="Shift",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("position", models.IntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("doors", "Doors"),
                            ("monsters", "Monsters"),
                            ("trap", "Trap"),
                            ("passage", "Passage"),
                        ],
                        max_length=8,
                    ),
                ),
                ("summary", models.TextField()),
                ("monsters", models.TextField(blank=True)),
                ("treasure", models.TextField(blank=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "dungeon",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.place"
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.room"
                    ),
                ),
                (
                    "way",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.way"
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="Memory",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("what", models.CharField(max_length=20)),
                ("at_level", models.SmallIntegerField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.character"
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.room"
                    ),
                ),
                (
                    "trap",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.trap"
                    ),
                ),
                (
                    "way",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.way"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="delve",
            name="came_by",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.way"
            ),
        ),
        migrations.CreateModel(
            name="Witness",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="witnesses", to="campaign.logentry"
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.seat",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Deed",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("round", models.IntegerField()),
                (
                    "intent",
                    models.CharField(
                        blank=True,
                        choices=[("spell", "Cast a spell"), ("withdraw", "Withdraw, fighting"), ("retreat", "Retreat")],
                        max_length=10,
                    ),
                ),
                ("spell", models.CharField(blank=True, max_length=80)),
                ("declared_before_initiative", models.BooleanField(default=False)),
                ("disrupted", models.BooleanField(default=False)),
                ("acted", models.BooleanField(default=False)),
                ("dying_blow", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "creature",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.creature"
                    ),
                ),
                (
                    "encounter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.encounter"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("encounter", "round", "creature"), name="one_deed_a_round")
                ],
            },
        ),
        migrations.CreateModel(
            name="HexMap",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=80)),
                ("width", models.SmallIntegerField()),
                ("height", models.SmallIntegerField()),
                ("left", models.SmallIntegerField(default=1)),
                ("top", models.SmallIntegerField(default=1)),
                ("terrain", models.TextField(blank=True)),
                ("roads", models.TextField(blank=True)),
                ("rivers", models.TextField(blank=True)),
                ("regions", models.TextField(blank=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("campaign",), name="one_hex_map")],
            },
        ),
        migrations.CreateModel(
            name="HouseAction",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("cost_cp", models.BigIntegerField(default=0)),
                ("turns", models.IntegerField(default=1)),
                ("roll", models.CharField(blank=True, max_length=60)),
                ("gain", models.CharField(blank=True, max_length=60)),
                ("key", models.CharField(max_length=80)),
                ("name", models.CharField(blank=True, max_length=60)),
                ("about", models.CharField(blank=True, max_length=300)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "constraints": [models.UniqueConstraint(fields=("campaign", "key"), name="house_action_key")],
            },
        ),
        migrations.CreateModel(
            name="Mention",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "creature",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="campaign.creature",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="mentions", to="campaign.logentry"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("creature", "entry"), name="mention_once")],
            },
        ),
        migrations.CreateModel(
            name="OwnSpell",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("key", models.CharField(max_length=80)),
                ("name", models.CharField(max_length=60)),
                ("spell_list", models.CharField(max_length=10)),
                ("level", models.SmallIntegerField()),
                ("range", models.CharField(blank=True, max_length=40)),
                ("text", models.TextField(blank=True)),
                ("does", models.JSONField(default=dict)),
                ("secret", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "constraints": [models.UniqueConstraint(fields=("campaign", "key"), name="own_spell_key")],
            },
        ),
        migrations.CreateModel(
            name="Effect",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("light", "Light"),
                            ("spell", "Spell"),
                            ("condition", "Condition"),
                            ("timer", "Timer"),
                        ],
                        max_length=10,
                    ),
                ),
                ("code", models.CharField(blank=True, max_length=20)),
                ("name", models.CharField(max_length=80)),
                ("duration", models.BigIntegerField(null=True)),
                ("ends_at", models.BigIntegerField(null=True)),
                ("paused_with", models.BigIntegerField(null=True)),
                ("bonuses", models.JSONField(default=dict)),
                ("points", models.IntegerField(default=0)),
                ("caster_level", models.SmallIntegerField(null=True)),
                ("secret", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "creature",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="campaign.creature",
                    ),
                ),
                (
                    "party",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.party"
                    ),
                ),
            ],
            options={
                "ordering": ["created_at"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("creature", None), ("party", None), _connector="XOR"),
                        name="effect_has_one_bearer",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("ends_at", None), ("paused_with", None), _connector="OR"),
                        name="effect_runs_or_waits",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Knowledge",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="knowledge",
                        to="campaign.character",
                    ),
                ),
                (
                    "place",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.place"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("character", "place"), name="known_once")],
            },
        ),
        migrations.CreateModel(
            name="Item",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=80)),
                ("apparent_name", models.CharField(blank=True, max_length=80)),
                ("kind", models.CharField(blank=True, max_length=40)),
                ("quantity", models.IntegerField(default=1)),
                ("in_use", models.BooleanField(default=False)),
                ("in_town", models.BooleanField(default=False)),
                ("is_haul", models.BooleanField(default=False)),
                ("weight", models.IntegerField(null=True)),
                ("value_cp", models.BigIntegerField(default=0)),
                ("bonus", models.SmallIntegerField(default=0)),
                ("charges", models.SmallIntegerField(null=True)),
                ("spells", models.JSONField(default=list)),
                ("notes", models.TextField(blank=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "container",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.item"
                    ),
                ),
                (
                    "creature",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="campaign.creature",
                    ),
                ),
                (
                    "party",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.party"
                    ),
                ),
                (
                    "place",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.place"
                    ),
                ),
            ],
            options={
                "ordering": ["name", "id"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(
                                ("container__isnull", True),
                                ("creature__isnull", False),
                                ("party__isnull", True),
                                ("place__isnull", True),
                            ),
                            models.Q(
                                ("container__isnull", False),
                                ("creature__isnull", True),
                                ("party__isnull", True),
                                ("place__isnull", True),
                            ),
                            models.Q(
                                ("container__isnull", True),
                                ("creature__isnull", True),
                                ("party__isnull", False),
                                ("place__isnull", True),
                            ),
                            models.Q(
                                ("container__isnull", True),
                                ("creature__isnull", True),
                                ("party__isnull", True),
                                ("place__isnull", False),
                            ),
                            _connector="OR",
                        ),
                        name="item_has_one_holder",
                    ),
                    models.CheckConstraint(condition=models.Q(("quantity__gte", 1)), name="item_is_something"),
                ],
            },
        ),
        migrations.CreateModel(
            name="Footprint",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("at", models.BigIntegerField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "party",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.party"
                    ),
                ),
                (
                    "place",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="campaign.place"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("place", "party"), name="one_footprint_each")],
            },
        ),
        migrations.CreateModel(
            name="Retainer",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("daily_wage_cp", models.BigIntegerField(default=100)),
                ("share_percent", models.SmallIntegerField(default=50)),
                ("loyalty", models.SmallIntegerField(default=7)),
                ("paid_until", models.BigIntegerField()),
                ("arrears_cp", models.BigIntegerField(default=0)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
                    ),
                ),
                (
                    "character",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="employment",
                        to="campaign.character",
                    ),
                ),
                (
                    "employer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="retainers",
                        to="campaign.character",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("character", models.F("employer")), _negated=True), name="not_self_employed"
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="room",
            constraint=models.UniqueConstraint(fields=("level", "number"), name="room_numbered_once"),
        ),
        migrations.AddConstraint(
            model_name="hearing",
            constraint=models.UniqueConstraint(fields=("rumour", "creature"), name="heard_once"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("campaign", "user"), name="one_seat_each"),
        ),
        migrations.AddConstraint(
            model_name="pendingroll",
            constraint=models.UniqueConstraint(fields=("seat", "fingerprint"), name="pending_once"),
        ),
        migrations.AddIndex(
            model_name="journalentry",
            index=models.Index(fields=["campaign", "sequence"], name="campaign_jo_campaig_3c9d12_idx"),
        ),
        migrations.AddIndex(
            model_name="journalentry",
            index=models.Index(fields=["party", "state", "sequence"], name="campaign_jo_party_i_d2066a_idx"),
        ),
        migrations.AddIndex(
            model_name="journalentry",
            index=models.Index(fields=["seat", "state", "sequence"], name="campaign_jo_seat_id_54bac3_idx"),
        ),
        migrations.AddConstraint(
            model_name="journalentry",
            constraint=models.UniqueConstraint(fields=("campaign", "form_key"), name="form_key_once"),
        ),
        migrations.AddConstraint(
            model_name="creature",
            constraint=models.CheckConstraint(condition=models.Q(("hp__gte", 0)), name="hp_not_negative"),
        ),
        migrations.AddConstraint(
            model_name="memory",
            constraint=models.CheckConstraint(
                condition=models.Q(("room", None), ("trap", None), ("way", None), _negated=True),
                name="memory_is_of_something",
            ),
        ),
        migrations.AddConstraint(
            model_name="witness",
            constraint=models.UniqueConstraint(fields=("seat", "entry"), name="witness_once"),
        ),
    ]
