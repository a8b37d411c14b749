// Levels, from aimstep/interop/c_level.h, which explains the fields. It needs Aimstep.cs.
using System;
using System.Runtime.InteropServices;
using static Aimstep.Native;

namespace Aimstep
{
    public enum LevelShapeKind : uint { Box, Sphere, Capsule, Mesh, HeightField }

    public struct LevelShape
    {
        public uint Size;
        public LevelShapeKind Kind;
        public uint Id;
        public Layers Layers;
        public uint Root, Surface;
        public Vec3 Position;
        public Quat Rotation;
        public Vec3 HalfSize;
        public float Radius, HalfHeight;
        public uint Index;
        public Vec3 Scale;
    }

    static partial class Native
    {
        public struct MeshArrays
        {
            public uint Size, VertexCount, IndexCount, Stride;
            public IntPtr Positions, Indices, Surfaces;
        }

        public struct HeightArrays
        {
            public uint Size, Columns, Rows;
            public IntPtr Heights, Surfaces, Holes;
        }

        [DllImport(Library, CallingConvention = C)]
        public static extern int aimstep_level_create(out IntPtr created);
        [DllImport(Library, CallingConvention = C)]
        public static extern int aimstep_level_destroy(IntPtr level);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr aimstep_level_last_error(IntPtr level);
        [DllImport(Library, CallingConvention = C)]
        public static extern int aimstep_level_add_mesh(
            IntPtr level, ref MeshArrays mesh, out uint index);
        [DllImport(Library, CallingConvention = C)]
        public static extern int aimstep_level_add_height_field(
            IntPtr level, ref HeightArrays field, out uint index);
        [DllImport(Library, CallingConvention = C)]
        public static extern int aimstep_level_add_shape(
            IntPtr level, ref LevelShape shape, out uint id);
        [DllImport(Library, CallingConvention = C)]
        public static extern int aimstep_level_build(IntPtr level);
        [DllImport(Library, CallingConvention = C)]
        public static extern int aimstep_level_load(IntPtr level, byte[] bytes, uint size);
        [DllImport(Library, CallingConvention = C)]
        public static extern int aimstep_level_sweep(IntPtr level, ref Sweep query, ref Hit hit);
    }

    // Add to it and then build it, or load a baked one.
    public sealed class Level : IDisposable
    {
        internal IntPtr Handle;

        public Level()
        {
            int status = aimstep_level_create(out Handle);
            if (status != 0) throw new AimstepException(aimstep_status_text(status));
        }

        public void Dispose()
        {
            if (aimstep_level_destroy(Handle) == 0) Handle = IntPtr.Zero;
        }

        // This and the next return the index for a shape that places it.
        public uint AddMesh(Vec3[] vertices, int[] triangles)
        {
            using (Pinned positions = new Pinned(vertices), indices = new Pinned(triangles))
            {
                var mesh = new MeshArrays
                {
                    Size = SizeOf<MeshArrays>(),
                    VertexCount = (uint)vertices.Length,
                    IndexCount = (uint)triangles.Length,
                    Positions = positions.Address,
                    Indices = indices.Address
                };
                uint index;
                Must(aimstep_level_add_mesh(Handle, ref mesh, out index));
                return index;
            }
        }

        public uint AddHeightField(float[,] heightsByRow)
        {
            using (var heights = new Pinned(heightsByRow))
            {
                var field = new HeightArrays
                {
                    Size = SizeOf<HeightArrays>(),
                    Columns = (uint)heightsByRow.GetLength(1),
                    Rows = (uint)heightsByRow.GetLength(0),
                    Heights = heights.Address
                };
                uint index;
                Must(aimstep_level_add_height_field(Handle, ref field, out index));
                return index;
            }
        }

        public uint AddShape(LevelShape shape)
        {
            shape.Size = SizeOf<LevelShape>();
            uint id;
            Must(aimstep_level_add_shape(Handle, ref shape, out id));
            return id;
        }

        public void Build() => Must(aimstep_level_build(Handle));

        public void Load(byte[] baked) =>
            Must(aimstep_level_load(Handle, baked, (uint)baked.Length));

        public Hit Sweep(Sweep query)
        {
            query.Size = SizeOf<Sweep>();
            var hit = new Hit { Size = SizeOf<Hit>() };
            int status = aimstep_level_sweep(Handle, ref query, ref hit);
            if (status != 0) throw new AimstepException(aimstep_status_text(status));
            return hit;
        }

        void Must(int status)
        {
            if (status != 0) throw new AimstepException(aimstep_level_last_error(Handle));
        }

        sealed class Pinned : IDisposable
        {
            GCHandle pin;

            public Pinned(Array array) { pin = GCHandle.Alloc(array, GCHandleType.Pinned); }
            public IntPtr Address => pin.AddrOfPinnedObject();
            public void Dispose() => pin.Free();
        }
    }
}
