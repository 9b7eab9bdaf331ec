import os
import tempfile

_data = tempfile.TemporaryDirectory(prefix="turnkeeper-tests-")
os.environ["TURNKEEPER_DATA"] = _data.name

from campaign.site.settings import *  # noqa: E402, F403

STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

if "DATABASE_URL" not in os.environ:
    # The usual 128 is fewer than a test runs, so each would be compiled again.
    DATABASES["default"]["OPTIONS"]["cached_statements"] = 2000  # noqa: F405
