#!/usr/bin/env python
from campaign.site.cli import manage

if __name__ == "__main__":
    manage()
