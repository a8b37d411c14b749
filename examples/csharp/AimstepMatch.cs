// The part of aimstep/interop/c_match.h that the duel uses; that header explains the fields.
// It needs Aimstep.cs and AimstepLevel.cs. None of these names is one of UnityEngine's.
using System;
using System.Runtime.InteropServices;
using static Aimstep.Native;

namespace Aimstep
{
#if AIMSTEP_PREFIXED_NAMES
    using Event = AimstepEvent;
    using Input = AimstepInput;
#endif

    public enum RecordingAction : uint { Pause, Run, Discard }

    public enum MatchEventKind : uint
    {
        Damage, ZoneDestroyed, Died, Respawned, Explosion, Ricochet, PassedThrough, Dud
    }

    public enum DamageSource : uint
    {
        Hitscan, Projectile, Arc, Laser, Homing, Spray, Explosion, Bleeding, Game
    }

    public struct PlayerEntry
    {
        public uint Size, Kit, Team;
        public Vec3 Feet;
        public float Yaw;
        public uint Invulnerable, NotIssued;
    }

    public struct MatchOutput
    {
        public uint Size, Faults;
        public long Tick;
        public uint EventCount, CharacterEventCount, ProjectileCount;
        public uint PlayerSlots, TargetSlots, Reserved;
    }

    public struct MatchEvent
    {
        public uint Size;
        public MatchEventKind Kind;
        public long Tick;
        public uint Attacker, Victim;
        public DamageSource Source;
        public int Weapon;
        public uint WeaponMapping, WeaponInstance, Sequence, ProjectileType;
        public Vec3 Position, Direction;
        public uint Zone;
        public int Dealt, ToMain, Health, Penetration, Demolition, Stagger, Push;
        public uint Element, Explosion;
    }

    public struct MatchBody
    {
        public uint Size, Slot;
        public long DeathTick;
        public uint Alive, Team, Kind;
        public int Health;
        public Vec3 Position;
        public Quat Rotation;
        public Vec3 Velocity, Center;
        public uint HitboxCount;
    }

    public struct Ammunition
    {
        public uint Size;
        public int Rounds, Capacity, Spares, Reserve;
        public uint EndlessRounds, EndlessReserve, Attachments;
    }

    public struct ReplayResult
    {
        public uint Size, SimulationVersion;
        public long Ticks, DivergedTick;
        public ulong Hash;
    }

    static partial class Native
    {
        [DllImport(Library, CallingConvention = C)]
        public static extern int aimstep_match_create(ulong seed, out IntPtr created);
        [DllImport(Library, CallingConvention = C)]
        public static extern int aimstep_match_destroy(IntPtr match);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr aimstep_match_last_error(IntPtr match);
        [DllImport(Library, CallingConvention = C)]
        public static extern int aimstep_match_set_kit(IntPtr match, uint kit, string preset);
        [DllImport(Library, CallingConvention = C)]
        public static extern int aimstep_match_set_number(IntPtr match, string path, double value);
        [DllImport(Library, CallingConvention = C)]
        public static extern int aimstep_match_set_level(IntPtr match, IntPtr level);
        [DllImport(Library, CallingConvention = C)]
        public static extern int aimstep_match_join(
            IntPtr match, ref PlayerEntry entry, out uint id);
        [DllImport(Library, CallingConvention = C)]
        public static extern int aimstep_match_leave(IntPtr match, uint id);
        [DllImport(Library, CallingConvention = C)]
        public static extern int aimstep_match_respawn(IntPtr match, uint id);
        [DllImport(Library, CallingConvention = C)]
        public static extern int aimstep_match_set_input(IntPtr match, uint id, ref Input input);
        [DllImport(Library, CallingConvention = C)]
        public static extern int aimstep_match_step(IntPtr match, ref MatchOutput output);
        [DllImport(Library, CallingConvention = C)]
        public static extern int aimstep_match_get_event(
            IntPtr match, uint index, ref MatchEvent happened);
        [DllImport(Library, CallingConvention = C)]
        public static extern int aimstep_match_get_character_event(
            IntPtr match, uint index, ref Event happened);
        [DllImport(Library, CallingConvention = C)]
        public static extern int aimstep_match_get_player(IntPtr match, uint id, ref Output output);
        [DllImport(Library, CallingConvention = C)]
        public static extern int aimstep_match_get_body(IntPtr match, uint id, ref MatchBody body);
        [DllImport(Library, CallingConvention = C)]
        public static extern int aimstep_match_get_ammunition(
            IntPtr match, uint id, uint slot, ref Ammunition ammunition);
        [DllImport(Library, CallingConvention = C)]
        public static extern int aimstep_match_get_hash(IntPtr match, out ulong hash);
        [DllImport(Library, CallingConvention = C)]
        public static extern int aimstep_match_copy(IntPtr to, IntPtr from);
        [DllImport(Library, CallingConvention = C)]
        public static extern int aimstep_match_set_recording(IntPtr match, RecordingAction action);
        [DllImport(Library, CallingConvention = C)]
        public static extern int aimstep_match_get_recording_size(IntPtr match, out uint size);
        [DllImport(Library, CallingConvention = C)]
        public static extern int aimstep_match_save_recording(
            IntPtr match, [Out] byte[] bytes, uint capacity, out uint written);
        [DllImport(Library, CallingConvention = C)]
        public static extern int aimstep_match_replay(
            IntPtr match, byte[] bytes, uint size, IntPtr watch, IntPtr user,
            ref ReplayResult result);
    }

    // Sets each struct's size, and turns a status into an exception.
    public sealed class Match : IDisposable
    {
        IntPtr handle;

        public Match(ulong seed = 0)
        {
            int status = aimstep_match_create(seed, out handle);
            if (status != 0) throw new AimstepException(aimstep_status_text(status));
        }

        public void Dispose()
        {
            if (aimstep_match_destroy(handle) == 0) handle = IntPtr.Zero;
        }

        public void SetKit(uint kit, string preset) =>
            Must(aimstep_match_set_kit(handle, kit, preset));

        public void Set(string path, double value) =>
            Must(aimstep_match_set_number(handle, path, value));

        public void SetLevel(Level level) => Must(aimstep_match_set_level(handle, level.Handle));

        public uint Join(PlayerEntry entry)
        {
            entry.Size = SizeOf<PlayerEntry>();
            uint id;
            Must(aimstep_match_join(handle, ref entry, out id));
            return id;
        }

        public void Leave(uint player) => Must(aimstep_match_leave(handle, player));
        public void Respawn(uint player) => Must(aimstep_match_respawn(handle, player));

        // For the next step alone.
        public void SetInput(uint player, Input input)
        {
            input.Size = SizeOf<Input>();
            Must(aimstep_match_set_input(handle, player, ref input));
        }

        public MatchOutput Step()
        {
            var output = new MatchOutput { Size = SizeOf<MatchOutput>() };
            Must(aimstep_match_step(handle, ref output));
            return output;
        }

        public MatchEvent GetEvent(uint index)
        {
            var happened = new MatchEvent { Size = SizeOf<MatchEvent>() };
            Must(aimstep_match_get_event(handle, index, ref happened));
            return happened;
        }

        public Event GetCharacterEvent(uint index)
        {
            var happened = new Event { Size = SizeOf<Event>() };
            Must(aimstep_match_get_character_event(handle, index, ref happened));
            return happened;
        }

        public Output GetPlayer(uint player)
        {
            var output = new Output { Size = SizeOf<Output>() };
            Must(aimstep_match_get_player(handle, player, ref output));
            return output;
        }

        public MatchBody GetBody(uint id)
        {
            var body = new MatchBody { Size = SizeOf<MatchBody>() };
            Must(aimstep_match_get_body(handle, id, ref body));
            return body;
        }

        public Ammunition GetAmmunition(uint player, uint slot)
        {
            var ammunition = new Ammunition { Size = SizeOf<Ammunition>() };
            Must(aimstep_match_get_ammunition(handle, player, slot, ref ammunition));
            return ammunition;
        }

        public ulong Hash()
        {
            ulong hash;
            Must(aimstep_match_get_hash(handle, out hash));
            return hash;
        }

        // The state alone, for a rollback.
        public void CopyFrom(Match other) => Must(aimstep_match_copy(handle, other.handle));

        public void SetRecording(RecordingAction action) =>
            Must(aimstep_match_set_recording(handle, action));

        public byte[] SaveRecording()
        {
            uint size;
            Must(aimstep_match_get_recording_size(handle, out size));
            var bytes = new byte[size];
            Must(aimstep_match_save_recording(handle, bytes, size, out size));
            return bytes;
        }

        // The match is left as the recording ends.
        public ReplayResult Replay(byte[] recording)
        {
            var result = new ReplayResult { Size = SizeOf<ReplayResult>() };
            Must(aimstep_match_replay(
                handle, recording, (uint)recording.Length, IntPtr.Zero, IntPtr.Zero, ref result));
            return result;
        }

        void Must(int status)
        {
            if (status != 0) throw new AimstepException(aimstep_match_last_error(handle));
        }
    }
}
