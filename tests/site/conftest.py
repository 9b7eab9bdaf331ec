import pytest

from tests.site.club import Club, campaign_file


@pytest.fixture
def club_file(db, dice):
    return campaign_file(dice)


@pytest.fixture
def club(dice, club_file):
    return Club.imported(dice, club_file)
