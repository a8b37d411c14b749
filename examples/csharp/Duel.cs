// The duel of examples/c/duel.c: two soldiers fire at each other through a wall, until red steps
// out from behind it. It is recorded and replayed. Then it is rolled back, and goes another way.
// usage: mono aimstep_csharp_duel.exe
using System;
using Aimstep;

static class Duel
{
    const int OpenFire = 40, StepOut = 70, LastTick = 600;

    static uint red, blue;

    static void Main()
    {
        using (Match match = new Match(7), beforeTheStep = new Match(), viewer = new Match())
        {
            using (Level yard = BuildYard()) match.SetLevel(yard);
            match.SetKit(0, "soldier");
            red = match.Join(new PlayerEntry { Team = 1 });
            blue = match.Join(
                new PlayerEntry { Team = 2, Feet = new Vec3(0, 16, 0), Yaw = 3.125f });
            match.SetRecording(RecordingAction.Run);

            for (int tick = 0; match.GetBody(red).Alive + match.GetBody(blue).Alive == 2; ++tick)
            {
                Require(tick < LastTick, "nobody died");
                if (tick == StepOut) beforeTheStep.CopyFrom(match);
                Fight(match, red, blue, tick, 1);
                Fight(match, blue, red, tick, 0);
                PrintWounds(match, match.Step());
            }
            Report(match, "red", red);
            Report(match, "blue", blue);

            ReplayResult result = viewer.Replay(match.SaveRecording());
            Require(result.Hash == match.Hash(), "the replay ended elsewhere");
            Console.WriteLine($"{result.Ticks} ticks, hash {match.Hash():x16}");

            match.CopyFrom(beforeTheStep);
            StayInCover(match);
        }
    }

    static Level BuildYard()
    {
        var yard = new Level();
        yard.AddShape(new LevelShape
        {
            Kind = LevelShapeKind.HeightField,
            Index = yard.AddHeightField(new[,] { { 0, 0, 0 }, { 0, 0.5f, 0 }, { 0, 0, 0 } }),
            Position = new Vec3(-30, -22, -0.5f),
            Scale = new Vec3(30, 30, 1)
        });
        yard.AddShape(new LevelShape
        {
            Kind = LevelShapeKind.Box,
            Position = new Vec3(0, 8, 1),
            HalfSize = new Vec3(1.5f, 0.25f, 2)
        });
        yard.Build();
        return yard;
    }

    static void Fight(Match match, uint player, uint foe, int tick, float sidestep)
    {
        var input = new Input { Buttons = Buttons.Aim, AimAt = 1, AimAtEntity = foe };
        if (tick >= OpenFire) input.Buttons |= Buttons.Fire;
        if (tick >= StepOut) input.Move.X = sidestep;
        match.SetInput(player, input);
    }

    static void PrintWounds(Match match, MatchOutput output)
    {
        for (uint i = 0; i < output.EventCount; ++i)
        {
            MatchEvent wound = match.GetEvent(i);
            if (wound.Kind != MatchEventKind.Damage) continue;
            Console.WriteLine($"tick {wound.Tick}: {(wound.Attacker == red ? "red" : "blue")} " +
                              $"hits zone {wound.Zone} with weapon {wound.Weapon} " +
                              $"for {wound.ToMain}, leaving {wound.Health}");
        }
    }

    static void Report(Match match, string name, uint player)
    {
        MatchBody body = match.GetBody(player);
        Ammunition rifle = match.GetAmmunition(player, 0);
        Console.WriteLine($"{name}: {body.Health} health, {body.HitboxCount} hitboxes, " +
                          $"{rifle.Rounds} rounds, {rifle.Spares} spares");
    }

    static void StayInCover(Match match)
    {
        int hits = 0;
        for (int tick = StepOut; tick < StepOut + 60; ++tick)
        {
            Fight(match, red, blue, tick, 0);
            Fight(match, blue, red, tick, 0);
            MatchOutput output = match.Step();
            Require(output.Tick == tick && output.EventCount == 0, "the wall gave no cover");
            for (uint i = 0; i < output.CharacterEventCount; ++i)
            {
                if (match.GetCharacterEvent(i).Name == "hit") ++hits;
            }
        }
        Output player = match.GetPlayer(red);
        Require(hits > 0 && player.Id == red && player.Rpm == 640 && player.Magnification == 1,
                "red did not go on firing the rifle");
    }

    static void Require(bool holds, string otherwise)
    {
        if (holds) return;
        Console.Error.WriteLine(otherwise);
        Environment.Exit(1);
    }
}
