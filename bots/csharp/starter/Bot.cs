// The words that bot.ron leaves to C#. Ringer calls them ten times a second.
//
// Each is given `p`, which is all that the bot has sensed. The manual's page programs.md lists its
// fields, and `ringer bot vocabulary` lists the words that a Decision can hold.

using System.Numerics;
using Ringer;

Bot.Action("gather", Gather);
Bot.Action("keep_range", KeepRange);
Bot.Condition("losing", Losing);
Bot.Action("hide", Hide);
Bot.Run();

// Fetch the nearest pickup that is of use, or else look around.
static Decision Gather(Percept p)
{
    // The pickups come nearest first.
    var wanted = p.Pickups.Find(pickup => pickup.Wanted);
    if (wanted is null)
        return new Decision("Explore");
    // Marks, notes and Console.WriteLine show in the debugger.
    Bot.Mark(wanted.Position, "I want this");
    return new Decision($"Fetch(kind: {wanted.Kind})");
}

// Close in until the weapon in hand suits the distance, and then dodge from side to side.
static Decision KeepRange(Percept p)
{
    if (p.Enemy is null)
        return Decision.Failed;
    var weapon = Bot.Hello.Weapons.First(it => it.Name == p.Me.Weapon);
    var distance = Vector3.Distance(p.Me.Position, p.Enemy.Position);
    Bot.Note($"The enemy is {distance:F0} m away. The {weapon.Name} suits {weapon.SuitedRangeM:F0} m.");
    if (distance > 2 * weapon.SuitedRangeM || !p.Enemy.Visible)
        return new Decision { MoveTo = p.Enemy.Position };
    return new Decision("Strafe");
}

// Whether the bot is badly hurt, and its enemy is not.
static bool Losing(Percept p) => p.Enemy is not null && p.Me.Health < 0.35 && p.Enemy.Wounds < 0.4;

// Run to the nearest place that the enemy cannot see.
static Decision Hide(Percept p)
{
    if (p.Enemy is null)
        return Decision.Done;
    // A program may ask about the arena: see also Bot.Path, Bot.CanSee and Bot.Spots.
    if (Bot.Cover(p.Enemy.Position, p.Me.Position, withinM: 8) is not Vector3 spot)
        return Decision.Failed;
    Bot.Mark(spot, "cover", radiusM: 1, color: (120, 220, 255));
    if (Vector3.Distance(p.Me.Position, spot) < 1)
        return Decision.Done;
    return new Decision { MoveTo = spot };
}
