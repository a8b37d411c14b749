// The part of aimstep/interop/c_api.h that the example uses; that header explains the fields.
// Structs are sequential by default, and these are blittable, so a call copies nothing.
//
// UnityEngine also has a Transform, an Input and an Event. With the symbol AIMSTEP_PREFIXED_NAMES,
// ours are AimstepTransform, AimstepInput and AimstepEvent, so a file can use both namespaces.
using System;
using System.Runtime.InteropServices;
using static Aimstep.Native;

namespace Aimstep
{
#if AIMSTEP_PREFIXED_NAMES
    using Event = AimstepEvent;
    using Input = AimstepInput;
    using Transform = AimstepTransform;
#endif

    public struct Vec2 { public float X, Y; }
    public struct Quat { public float X, Y, Z, W; }

#if AIMSTEP_PREFIXED_NAMES
    public struct AimstepTransform
#else
    public struct Transform
#endif
    {
        public Vec3 Position;
        public Quat Rotation;
    }

    public struct Vec3
    {
        public float X, Y, Z;
        public Vec3(float x, float y, float z) { X = x; Y = y; Z = z; }
    }

    [Flags]
    public enum Buttons : uint
    {
        Aim = 1, Fire = 2, Sprint = 4, Jump = 8, Dive = 16, Reload = 32, Interact = 64,
        SwapShoulder = 128, NextFireMode = 256, Holster = 512, NextFireRate = 1024, Scope = 2048
    }

    [Flags]
    public enum Layers : uint { Environment = 1, Target = 2, Interactable = 4 }

    public enum ShapeKind : uint { Plane, Box, Ramp, Sphere }

    public struct Spawn
    {
        public uint Size, Id;
        public ulong Seed;
        public Vec3 Feet;
        public float Yaw;
    }

    public struct Shape
    {
        public uint Size;
        public ShapeKind Kind;
        public Layers Layers;
        public uint Root;
        public Vec3 Center, Normal, HalfSize;
        public float Yaw, Radius;
        public Vec3 Velocity;
    }

    public struct Sweep
    {
        public uint Size;
        public Layers Layers;
        public uint Skip;
        public Vec3 From, To;
        public float Radius, HalfHeight;
    }

    public struct Hit
    {
        public uint Size, IsHit, StartedInside;
        public float Fraction, Depth;
        public Vec3 Point, Normal;
        public uint Id;
        public Layers Layers;
        public uint Root, Surface;
        public Vec3 Velocity, Spin;
        public uint Fixed;
    }

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate void SweepCallback(IntPtr user, ref Sweep query, ref Hit hit);

    public struct Scene
    {
        public uint Size;
        public IntPtr User, Sweep, Overlap, Locate, Move;
    }

#if AIMSTEP_PREFIXED_NAMES
    public struct AimstepInput
#else
    public struct Input
#endif
    {
        public uint Size;
        public Vec2 Look, Move;
        public Buttons Buttons;
        public uint StanceRequest, Weapon, Teleport;
        public Vec3 TeleportTo;
        public uint ClipPlaying;
        public Vec3 ClipDisplacement;
        public float ClipPhase;
        public uint ForbidAim, ForbidFire, Interrupted, Conditions, RecoilSlot, Scaled;
        public float RecoilGain, ReticleMultiplier;
        public Vec2 SwayAmplitude, SwayFrequency;
        public uint SpecialCamera;
        public int CameraProfile, CameraType;
        public uint HoldForbidsAim, StopGuidance;
        public Vec3 Impulse;
        public uint SpeedScaled, SpreadScaled;
        public float SpeedScale, SpreadScale;
        public uint Scripted;
        public Vec3 ScriptVelocity;
        public uint ScriptFlies, DropSlots, PickUpSlots;
        public int PickUpSpent;
        public float PickUpHeatX60;
        public uint PickUpOverheated, ViewSupplied;
        public Vec3 ViewPosition;
        public float ViewYaw, ViewPitch, ViewFovDeg;
        public uint Assisted, Scoped, Climate, PickUpStocked;
        public int PickUpReserve, PickUpCapacity;
        public uint PickUpChambered, PickUpAttachments, FitSlots, FitAttachments, RefillSlots;
        public uint AimAt, AimAtEntity;
        public Vec3 AimAtPoint, AimAtOffset;
        public uint AimAtLead, AimAtLob, AimAtTuned;
        public float AimAtTurnRateDeg, AimAtRecoveryRate;
    }

    public struct Output
    {
        public uint Size, Faults;
        public long Tick;
        public float Yaw, Pitch;
        public Vec3 Feet, Velocity;
        public float ActorYaw, Radius, HalfHeight;
        public uint Grounded, Stance, DivePhase;
        public Transform Camera;
        public float FovDeg;
        public uint Aiming;
        public float AimProgress;
        public Vec3 AimPoint;
        public uint Animation;
        public float GaitSpeed, GaitDirection, AirWeight, MoveDirection;
        public float Lowered, DiveBlend, DiveClipTime;
        public float ProneHorizontal, ProneVertical, ProneWeight, PoseYaw;
        public uint CrawlClip;
        public float CrawlPhase, GripWeight;
        public uint Posed;
        public Transform Gun;
        public Vec3 Head, Muzzle, MuzzleDirection;
        public Vec2 ReticleFollow;
        public float ReticleExtent;
        public uint CenterShown, FollowShown, TicksShown, FireMode;
        public int Rounds;
        public uint Reloading;
        public float ChargeTime, Warmup, Heat;
        public uint Beam;
        public Vec3 BeamEnd;
        public uint LockCandidate;
        public float LockProgress;
        public uint Interactable;
        public float InteractionProgress;
        public uint EventCount, PelletCount, ProjectileCount, Unarmed, Reserved;
        public uint Id, Stepped, Weapon;
        public int Spares;
        public uint EndlessReserve;
        public float Rpm, ReloadLeft, DrawLeft, SinkHeat;
        public uint Overheated;
        public float WindUp, ScopeWeight, Magnification;
        public uint AssistTarget;
    }

#if AIMSTEP_PREFIXED_NAMES
    public struct AimstepEvent
#else
    public struct Event
#endif
    {
        public uint Size, Kind;
        public long Tick;
        public uint Detail, Owner, Entity;
        public Layers Layers;
        public uint Number;
        public Vec3 Position, Vector;
        public float Value, Speed;
        public uint Reserved, Root;
        public Vec3 Direction;
        public uint WeaponMapping, WeaponInstance, Sequence, ProjectileType;
        public float ChargeFactor0, ChargeFactor1, ChargeFactor2;
        public float ChargeFactor3, ChargeFactor4, ChargeFactor5;
        public uint Surface, Reserved2;

        public string Name => Marshal.PtrToStringAnsi(Native.aimstep_event_name(Kind));
    }

    // Texts come back as IntPtr: they are the library's, and the marshaller would free a string.
    static partial class Native
    {
#if (UNITY_IOS || UNITY_TVOS || UNITY_WEBGL || AIMSTEP_STATIC_LINK) && !UNITY_EDITOR
        const string Library = "__Internal";  // linked into the program itself
#else
        const string Library = "aimstep_c";
#endif
        const CallingConvention C = CallingConvention.Cdecl;

        public static uint SizeOf<T>() => (uint)Marshal.SizeOf<T>();

        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr aimstep_status_text(int status);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr aimstep_last_error(IntPtr simulation);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr aimstep_event_name(uint kind);
        [DllImport(Library, CallingConvention = C)]
        public static extern int aimstep_create(ref Spawn spawn, out IntPtr created);
        [DllImport(Library, CallingConvention = C)]
        public static extern int aimstep_destroy(IntPtr simulation);
        [DllImport(Library, CallingConvention = C)]
        public static extern int aimstep_set_weapon(IntPtr simulation, uint slot, string preset);
        [DllImport(Library, CallingConvention = C)]
        public static extern int aimstep_set_number(IntPtr simulation, string path, double value);
        [DllImport(Library, CallingConvention = C)]
        public static extern int aimstep_add_shape(IntPtr simulation, ref Shape shape, out uint id);
        [DllImport(Library, CallingConvention = C)]
        public static extern int aimstep_set_scene(IntPtr simulation, ref Scene scene);
        [DllImport(Library, CallingConvention = C)]
        public static extern int aimstep_step(
            IntPtr simulation, ref Input input, ref Output output);
        [DllImport(Library, CallingConvention = C)]
        public static extern int aimstep_get_event(
            IntPtr simulation, uint index, ref Event happened);
        [DllImport(Library, CallingConvention = C)]
        public static extern int aimstep_get_hash(IntPtr simulation, out ulong hash);
        [DllImport(Library, CallingConvention = C)]
        public static extern int aimstep_get_snapshot_size(IntPtr simulation, out uint size);
        [DllImport(Library, CallingConvention = C)]
        public static extern int aimstep_save(
            IntPtr simulation, [Out] byte[] bytes, uint capacity, out uint written);
        [DllImport(Library, CallingConvention = C)]
        public static extern int aimstep_load(IntPtr simulation, byte[] bytes, uint size);
    }

    public sealed class AimstepException : Exception
    {
        public AimstepException(IntPtr text) : base(Marshal.PtrToStringAnsi(text)) { }
    }

    // Sets each struct's size, and turns a status into an exception.
    public sealed class Simulation : IDisposable
    {
        IntPtr handle;

        public Simulation(Spawn spawn)
        {
            spawn.Size = SizeOf<Spawn>();
            int status = Native.aimstep_create(ref spawn, out handle);
            if (status != 0) throw new AimstepException(Native.aimstep_status_text(status));
        }

        public void Dispose()
        {
            if (Native.aimstep_destroy(handle) == 0) handle = IntPtr.Zero;
        }

        public void SetWeapon(uint slot, string preset) =>
            Must(Native.aimstep_set_weapon(handle, slot, preset));

        public void Set(string path, double value) =>
            Must(Native.aimstep_set_number(handle, path, value));

        public uint AddShape(Shape shape)
        {
            shape.Size = SizeOf<Shape>();
            uint id;
            Must(Native.aimstep_add_shape(handle, ref shape, out id));
            return id;
        }

        public void SetScene(Scene scene)
        {
            scene.Size = SizeOf<Scene>();
            Must(Native.aimstep_set_scene(handle, ref scene));
        }

        public Output Step(Input input)
        {
            input.Size = SizeOf<Input>();
            var output = new Output { Size = SizeOf<Output>() };
            Must(Native.aimstep_step(handle, ref input, ref output));
            return output;
        }

        public Event GetEvent(uint index)
        {
            var happened = new Event { Size = SizeOf<Event>() };
            Must(Native.aimstep_get_event(handle, index, ref happened));
            return happened;
        }

        public ulong Hash()
        {
            ulong hash;
            Must(Native.aimstep_get_hash(handle, out hash));
            return hash;
        }

        public byte[] Save()
        {
            uint size;
            Must(Native.aimstep_get_snapshot_size(handle, out size));
            var bytes = new byte[size];
            Must(Native.aimstep_save(handle, bytes, size, out size));
            return bytes;
        }

        public void Load(byte[] bytes) =>
            Must(Native.aimstep_load(handle, bytes, (uint)bytes.Length));

        void Must(int status)
        {
            if (status != 0) throw new AimstepException(Native.aimstep_last_error(handle));
        }
    }
}
