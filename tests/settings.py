import os
import tempfile

_data = tempfile.TemporaryDirectory(prefix="turnkeeper-tests-")
os.environ["TURNKEEPER_DATA"] = _data.name

from campaign.site.settings import *  # noqa: E402, F403

STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
