// Write a bot for Ringer in C#, with the .NET SDK 8 or later.
//
//     using Ringer;
//
//     Bot.Action("think", p => p.Enemy is null ? new Decision("Explore") : new Decision("Shoot", "Strafe"));
//     Bot.Run();
//
// Save that as Mine.cs, and play it with `ringer host --bot Mine.cs`. Ringer brings this file along
// and compiles both. The manual's page programs.md describes every field.
//
// Lengths are in metres and Y is up. A yaw of 0 faces +Z, and yaw grows to the left.

#nullable enable

using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Text;
using System.Text.Json;
using System.Text.Json.Serialization;

namespace Ringer;

/// <summary>An object that Ringer sent.</summary>
public abstract record Received
{
    /// <summary>The fields of a later Ringer, which this file does not declare.</summary>
    [JsonExtensionData]
    public Dictionary<string, JsonElement>? Extra { get; set; }
}

/// <summary>All that the bot knows of the match at one think.</summary>
public sealed record Percept(
    int Version, float TimeS, Me Me, List<Enemy> Enemies, List<Teammate> Teammates,
    List<Pickup> Pickups, List<Shot> Shots, List<Sound> Sounds, Hurt? Hurt, List<Goal> Goals,
    List<Zone> Zones, Dictionary<string, Vector3> Spots, List<Message> Messages,
    Dictionary<string, float> Shared, List<string> Events, Score Score,
    Dictionary<string, float> Mode, Dictionary<string, float> Variables,
    Dictionary<string, float> Parameters, float? HeardAgoS, Chart Chart) : Received
{
    /// <summary>The one that the vocabulary calls "the enemy", in sight or remembered.</summary>
    [JsonIgnore]
    public Enemy? Enemy => Enemies.FirstOrDefault();
}

public sealed record Me(
    long Id, string? Team, string Role, float Health, float Armour, float PowerS, Vector3 Position,
    Vector3 Eye, Vector3 Velocity, float YawDeg, float PitchDeg, bool Grounded, bool Crouched,
    float? Fuel, string Weapon, float ReachM, float CooldownS, float Charge,
    List<OwnWeapon> Weapons) : Received;

public sealed record OwnWeapon(string Name, int Slot, float Ammo, bool Overheated) : Received;

public sealed record Enemy(
    long Id, bool Visible, Vector3 Position, Vector3 Velocity, float YawDeg, float PitchDeg,
    bool Crouched, bool IsGuard, string? Weapon, bool HasArmour, bool HasPower, float Wounds,
    float PreferredRangeM, float SensedAgoS, float? SeenAgoS, float? FiredAgoS) : Received;

public sealed record Teammate(
    long Id, Vector3 Position, Vector3 Velocity, float Health, string Role, bool Visible) : Received;

public sealed record Pickup(
    long Id, string Kind, Vector3 Position, bool Stocked, string? Weapon, bool Wanted,
    float SeenAgoS, float DueS, bool Timed, float RefillS, List<string> HasHeld) : Received;

public sealed record Shot(Vector3 Position, Vector3 Velocity) : Received;

public sealed record Sound(long Maker, string Kind, Vector3 Position, float AgoS) : Received;

public sealed record Hurt(Vector3 Direction, long? Attacker, float AgoS) : Received;

public sealed record Goal(string Name, Vector3 Position) : Received;

public sealed record Zone(
    string Name, int Number, Vector3? Position, bool HasMe, bool HasEnemy) : Received;

public sealed record Message(
    string Event, long Speaker, Vector3? Position, float AgoS, bool IsNew) : Received;

public sealed record Chart(
    Dictionary<string, float> States, Dictionary<string, float> Timers,
    Dictionary<string, float> Success) : Received;

public sealed record Score(
    int Kills, int Deaths, int Points, int Side, int Rival, float? LeftS) : Received;

/// <summary>How an action stands. An action that takes a second argument is given this.</summary>
public sealed record Call(string Name, bool New, Dictionary<string, Outcome> Ended) : Received;

/// <summary>What stays the same through a match.</summary>
public sealed record Hello(
    [property: JsonPropertyName("hello")] int Version, int PerceptVersion, int Seed, string Name,
    string Mode, float ThinkS, Traits Traits, Body Body, List<Weapon> Weapons, Arena Arena,
    List<string> Actions, List<string> Conditions, List<string> Measures) : Received;

public sealed record Traits(
    float ReactionS, float TurnDegS, float AimErrorDeg, float Overshoot, float Lead, float ViewDeg,
    float MemoryS, string Temperament, bool Learns) : Received;

public sealed record Body(float EyeHeightM, float CrouchedEyeHeightM) : Received;

public sealed record Weapon(
    string Name, int Slot, string Trigger, float Damage, int Pellets, float DelayS, float SpreadDeg,
    float Speed, float Gravity, float RangeM, float BlastM, float SuitedRangeM) : Received;

public sealed record Arena(
    string Name, Vector3 Low, Vector3 High, Dictionary<string, List<Vector3>> Routes) : Received;

/// <summary>How an action ended. The chart gets the event of that name.</summary>
public enum Outcome { Done, Failed }

/// <summary>The keys and buttons to hold until the next think.</summary>
public sealed record Keys(
    float Forward = 0, float Right = 0, bool Fire = false, bool Alt = false, bool Jump = false,
    bool Crouch = false, bool Sprint = false, bool Reset = false, int Slot = 0);

/// <summary>What an action does until the next think.</summary>
/// <param name="words">
/// Actions of the vocabulary as a behaviour file writes them, such as "Shoot" or "Fetch(kind: Health)".
/// </param>
public sealed class Decision(params string[] words)
{
    /// <summary>Ends the action, and raises "done" in the chart.</summary>
    public static Decision Done => new() { Outcome = Ringer.Outcome.Done };

    /// <summary>Ends the action, and raises "failed" in the chart.</summary>
    public static Decision Failed => new() { Outcome = Ringer.Outcome.Failed };

    [JsonPropertyName("do")]
    public List<string> Words { get; } = [.. words];

    /// <summary>A place to follow a route to.</summary>
    public Vector3? MoveTo { get; set; }

    /// <summary>A point to turn the head to.</summary>
    public Vector3? LookAt { get; set; }

    /// <summary>The degrees to turn left and up over one think.</summary>
    [JsonIgnore]
    public (float Left, float Up)? Turn { get; set; }

    public Keys? Keys { get; set; }

    public Outcome? Outcome { get; set; }

    [JsonInclude, JsonPropertyName("turn")]
    internal float[]? TurnAsList => Turn is var (left, up) ? [left, up] : null;
}

/// <summary>Add the program's words with Action, Condition and Measure, and then call Run.</summary>
public static class Bot
{
    const int ProtocolVersion = 1, PerceptVersion = 1, MostMarks = 64, MostNotes = 32;

    static readonly JsonSerializerOptions Json = new()
    {
        PropertyNamingPolicy = JsonNamingPolicy.SnakeCaseLower,
        DefaultIgnoreCondition = JsonIgnoreCondition.WhenWritingNull,
        Converters = { new PlaceConverter(), new JsonStringEnumConverter(JsonNamingPolicy.SnakeCaseLower) },
    };
    static readonly UTF8Encoding Utf8 = new(encoderShouldEmitUTF8Identifier: false);
    static readonly StreamReader Input = new(Console.OpenStandardInput(), Utf8);
    static readonly Stream Output = Console.OpenStandardOutput();
    static readonly Dictionary<string, Func<Percept, Call, Decision?>> Actions = [];
    static readonly Dictionary<string, Func<Percept, bool>> Conditions = [];
    static readonly Dictionary<string, Func<Percept, double>> Measures = [];
    static readonly List<object> Marks = [];
    static readonly List<string> Notes = [];
    static Hello? hello;
    static Random? random;
    static Percept? percept;

    // The protocol takes the standard streams, so that Console cannot upset it.
    static Bot()
    {
        Console.SetIn(TextReader.Null);
        Console.SetOut(Console.Error);
        CultureInfo.CurrentCulture = CultureInfo.DefaultThreadCurrentCulture = CultureInfo.InvariantCulture;
    }

    /// <summary>The bot's traits, the weapons and the arena.</summary>
    public static Hello Hello => hello ??= Receive<Hello>();

    /// <summary>Chance that follows the match's seed. With any other, a match cannot be repeated.</summary>
    public static Random Random => random ??= new Random(Hello.Seed);

    /// <summary>What the bot has sensed at the present think.</summary>
    public static Percept Percept =>
        percept ?? throw new InvalidOperationException("this works only within an action, condition or measure");

    /// <summary>
    /// Adds the action Program(name: "name"), which may return null to do nothing. A bot that is only a
    /// program has the one action "think".
    /// </summary>
    public static void Action(string name, Func<Percept, Decision?> decide) => Actions[name] = (p, _) => decide(p);

    /// <summary>Adds an action that is also told whether it starts over, and which of its words ended.</summary>
    public static void Action(string name, Func<Percept, Call, Decision?> decide) => Actions[name] = decide;

    /// <summary>
    /// Adds an action that is written with `yield return`, once for each think. It reads Bot.Percept, and
    /// is done when it ends.
    /// </summary>
    public static void Action(string name, Func<IEnumerable<Decision?>> steps)
    {
        IEnumerator<Decision?>? running = null;
        Actions[name] = (_, call) =>
        {
            if (running is null || call.New)
                running = steps().GetEnumerator();
            if (running.MoveNext())
                return running.Current;
            running = null;
            return Decision.Done;
        };
    }

    /// <summary>Adds the condition Program(name: "name").</summary>
    public static void Condition(string name, Func<Percept, bool> holds) => Conditions[name] = holds;

    /// <summary>Adds the measure Program(name: "name").</summary>
    public static void Measure(string name, Func<Percept, double> measure) => Measures[name] = measure;

    /// <summary>The corners of the route that MoveTo would take, or null if there is no way.</summary>
    public static List<Vector3>? Path(Vector3 from, Vector3 to) => Ask<List<Vector3>?>(new { ask = "path", from, to });

    /// <summary>Whether no solid lies between two points.</summary>
    public static bool LineOfSight(Vector3 from, Vector3 to) => Ask<bool>(new { ask = "sight", from, to });

    /// <summary>Whether two players who stood at these places could see each other.</summary>
    public static bool CanSee(Vector3 feet, Vector3 otherFeet)
    {
        var eye = Vector3.UnitY * Hello.Body.EyeHeightM;
        return LineOfSight(feet + eye, otherFeet + eye);
    }

    /// <summary>The spot nearest to `near` that someone who stands at `threat` cannot see, if any.</summary>
    public static Vector3? Cover(Vector3 threat, Vector3 near, float withinM = 15) =>
        Ask<Vector3?>(new { ask = "cover", from = threat, near, withinM });

    /// <summary>Places to stand on that can be reached from `near`.</summary>
    public static List<Vector3> Spots(Vector3 near, float withinM = 15) =>
        Ask<List<Vector3>>(new { ask = "spots", near, withinM });

    /// <summary>Sends any question of the protocol, and returns its reply. A think may ask 256.</summary>
    public static T Ask<T>(object question)
    {
        _ = Percept;
        Send(question);
        return Receive<Replied<T>>().Reply;
    }

    /// <summary>Draws a labelled dot in the debugger until the next think, with a line or a ring if given.</summary>
    public static void Mark(
        Vector3 at, string text = "", Vector3? to = null, float? radiusM = null, (byte, byte, byte)? color = null)
    {
        int[]? parts = color is var (red, green, blue) ? [red, green, blue] : null;
        Marks.Add(new { at, text, to, radiusM, color = parts });
    }

    /// <summary>Shows a line in the debugger's panel. Unlike a printed one, it does not scroll away.</summary>
    public static void Note(string text) => Notes.Add(text);

    /// <summary>Answers Ringer until the match ends. Call it last in the program.</summary>
    public static void Run()
    {
        try
        {
            if (Hello.Version != ProtocolVersion || Hello.PerceptVersion != PerceptVersion)
                throw new NotSupportedException("this copy of RingerBot.cs is for another Ringer; delete it");
            Require(nameof(Action), Hello.Actions, Actions.Keys);
            Require(nameof(Condition), Hello.Conditions, Conditions.Keys);
            Require(nameof(Measure), Hello.Measures, Measures.Keys);
            while (true)
                Think(Receive<Request>());
        }
        catch (Exception error)
        {
            Console.Error.WriteLine(error);
            Send(new { crash = $"{error.GetType().Name}: {error.Message}{PlaceOf(error)}" });
            Environment.Exit(1);
        }
    }

    static void Require(string kind, List<string> needed, ICollection<string> known)
    {
        if (needed.Find(name => !known.Contains(name)) is string missing)
            throw new KeyNotFoundException($"the bot needs Bot.{kind}(\"{missing}\", ...) before it runs");
    }

    static void Think(Request request)
    {
        var p = percept = request.Percept;
        Send(new
        {
            answer = request.Think,
            conditions = request.Conditions.ToDictionary(name => name, name => Conditions[name](p)),
            measures = request.Measures.ToDictionary(name => name, name => Number(name, Measures[name](p))),
            actions = request.Actions.ToDictionary(call => call.Name, call => Actions[call.Name](p, call)),
            marks = Marks.Take(MostMarks),
            notes = Notes.Take(MostNotes),
        });
        Marks.Clear();
        Notes.Clear();
        percept = null;
    }

    // JSON has no infinity.
    static double Number(string name, double value) => double.IsNaN(value)
        ? throw new ArithmeticException($"the measure \"{name}\" is not a number")
        : Math.Clamp(value, -1e30, 1e30);

    static string PlaceOf(Exception error)
    {
        foreach (var frame in new StackTrace(error, fNeedFileInfo: true).GetFrames())
            if (System.IO.Path.GetFileName(frame.GetFileName()) is string file and not "RingerBot.cs")
                return $" ({file}, line {frame.GetFileLineNumber()})";
        return "";
    }

    static void Send(object message)
    {
        Output.Write(Utf8.GetBytes(JsonSerializer.Serialize(message, Json) + "\n"));
        Output.Flush();
    }

    static T Receive<T>()
    {
        if (Environment.GetEnvironmentVariable("RINGER_SEED") is null)
        {
            Console.Error.WriteLine("This program is a bot. Play it with: ringer host --bot bot.ron");
            Environment.Exit(1);
        }
        var line = Input.ReadLine();
        if (line is null)
            Environment.Exit(0);
        return JsonSerializer.Deserialize<T>(line, Json)!;
    }

    sealed record Request(long Think, Percept Percept, List<Call> Actions, List<string> Conditions, List<string> Measures);

    sealed record Replied<T>(T Reply);

    sealed class PlaceConverter : JsonConverter<Vector3>
    {
        public override Vector3 Read(ref Utf8JsonReader reader, Type type, JsonSerializerOptions options) =>
            new(JsonSerializer.Deserialize<float[]>(ref reader, options)!);

        public override void Write(Utf8JsonWriter writer, Vector3 place, JsonSerializerOptions options) =>
            JsonSerializer.Serialize(writer, new[] { place.X, place.Y, place.Z }, options);
    }
}
