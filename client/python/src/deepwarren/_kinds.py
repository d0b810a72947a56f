"""The kinds that have a place of their own in actions and observations.

Adding one changes the spaces, and so calls for a new version of the environment.
"""

GEAR = ("dagger", "spear", "axe", "leather_armour", "mail_armour")
ITEMS = (*GEAR, "knife", "firebomb", "healing_draught", "blink_scroll", "enchant_scroll")
LOOT = (*ITEMS, "crown")
MONSTERS = (
    "goblin",
    "archer",
    "shaman",
    "scout",
    "brute",
    "bomber",
    "eel",
    "chief",
    "champion",
    "king",
)
MONSTER_STATES = ("asleep", "wandering", "hunting", "fleeing")
