import django.db.models.deletion
from django.db import migrations, models

import campaign.models.log


class Migration(migrations.Migration):
    dependencies = [("campaign", "0001_initial")]

    operations = [
        migrations.AlterField(
            model_name="logentry",
            name="campaign",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.campaign"
            ),
        ),
        migrations.AddIndex(
            model_name="logentry",
            index=campaign.models.log.SearchIndex(
                fields=["campaign", "id", "searchable", "secret_searchable"], name="log_search"
            ),
        ),
    ]
