"""The words that bot.ron leaves to Python. Ringer calls them ten times a second.

Each is given `p`, which is all that the bot has sensed. The manual's page programs.md lists its
fields, and `ringer bot vocabulary` lists the words that a Decision can hold.
"""

from ringer_bot import Decision, Percept, action, condition, cover, hello, mark, note, run


@action
def gather(p: Percept) -> Decision:
    """Fetch the nearest pickup that is of use, or else look around."""
    # The pickups come nearest first.
    wanted = [pickup for pickup in p.pickups if pickup.wanted]
    if not wanted:
        return Decision("Explore")
    # Marks, notes and prints show in the debugger.
    mark(wanted[0].position, "I want this")
    return Decision(f"Fetch(kind: {wanted[0].kind})")


@action
def keep_range(p: Percept) -> Decision:
    """Close in until the weapon in hand suits the distance, and then dodge from side to side."""
    if p.enemy is None:
        return Decision(outcome="failed")
    weapon = next(weapon for weapon in hello().weapons if weapon.name == p.me.weapon)
    distance = p.me.position.distance(p.enemy.position)
    note(f"Enemy at {distance:.0f} m. The {weapon.name} suits {weapon.suited_range_m:.0f} m.")
    if distance > 2 * weapon.suited_range_m or not p.enemy.visible:
        return Decision(move_to=p.enemy.position)
    return Decision("Strafe")


@condition
def losing(p: Percept) -> bool:
    """Whether the bot is badly hurt, and its enemy is not."""
    return p.enemy is not None and p.me.health < 0.35 and p.enemy.wounds < 0.4


@action
def hide(p: Percept) -> Decision:
    """Run to the nearest place that the enemy cannot see."""
    if p.enemy is None:
        return Decision(outcome="done")
    # A program may ask about the arena: see also path, can_see and spots.
    spot = cover(p.enemy.position, p.me.position, within_m=8)
    if spot is None:
        return Decision(outcome="failed")
    mark(spot, "cover", radius_m=1, color=(120, 220, 255))
    if p.me.position.distance(spot) < 1:
        return Decision(outcome="done")
    return Decision(move_to=spot)


run()
