// gridpath for Unity, Godot and any other C#. Put this file in your project, and libgridpath.so or gridpath.dll where its
// native libraries go. docs/games.md is the manual.

using System;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;

namespace GridPath
{
    public struct Cell : IEquatable<Cell>
    {
        public readonly int Row;
        public readonly int Col;

        public Cell(int row, int col)
        {
            Row = row;
            Col = col;
        }

        public bool Equals(Cell other) => Row == other.Row && Col == other.Col;
        public override bool Equals(object other) => other is Cell && Equals((Cell)other);
        public override int GetHashCode() => Row << 16 ^ Col;
        public static bool operator ==(Cell one, Cell other) => one.Equals(other);
        public static bool operator !=(Cell one, Cell other) => !one.Equals(other);
        /// <summary>As a point of a line of JSON.</summary>
        public override string ToString() => FormattableString.Invariant($"[{Row}, {Col}]");
    }

    public enum Status { Found, NoPath, StartBlocked, GoalBlocked, Partial }
    public enum Guarantee { Optimal, Bounded, None }

    public sealed class GridPathException : Exception
    {
        /// <summary>Such as "off_map".</summary>
        public readonly string Code;

        internal GridPathException(string code, string text) : base(text) { Code = code; }
    }

    public sealed class Answer
    {
        public readonly Status Status;
        public readonly Guarantee Guarantee;
        /// <summary>Infinity without a route.</summary>
        public readonly double Cost;
        /// <summary>The cost is at most this many times the least. Infinity without a guarantee.</summary>
        public readonly double Bound;
        public readonly long Expanded;
        /// <summary>From the start to the goal. Empty without a route.</summary>
        public readonly Cell[] Path;
        public readonly string[] Warnings;

        public bool Found => Status == Status.Found;

        /// <summary>Frees the library's own.</summary>
        internal Answer(IntPtr packed)
        {
            try
            {
                var own = Marshal.PtrToStructure<Native.Answer>(packed);
                Status = own.Status;
                Guarantee = own.Guarantee;
                Cost = own.Cost;
                Bound = own.Bound;
                Expanded = own.Expanded;
                Path = new Cell[own.PathCells];
                for (int at = 0; at < Path.Length; ++at)
                    Path[at] = new Cell(Marshal.ReadInt32(own.Path, 8 * at), Marshal.ReadInt32(own.Path, 8 * at + 4));
                Warnings = Marshal.PtrToStringUTF8(own.Warnings).Split(new[] { '\n' }, StringSplitOptions.RemoveEmptyEntries);
            }
            finally
            {
                Native.gridpath_free(packed);
            }
        }
    }

    /// <summary>Answers queries on one map, from any thread, and takes edits.</summary>
    public sealed class Pathfinder : SafeHandle
    {
        public const double Wall = 0;

        /// <param name="costs">Of entering each cell, by row and column. They are copied.</param>
        /// <param name="options">A JSON object, such as {"moves": 4}.</param>
        public Pathfinder(double[,] costs, string options = "") : base(IntPtr.Zero, true)
        {
            SetHandle(Native.Check(Native.gridpath_new(costs.GetLength(0), costs.GetLength(1), costs, Native.Text(options), Native.Error)));
        }

        /// <summary>Does now what the next query would have to do first.</summary>
        public void Prepare() => Native.Check(Native.gridpath_prepare(this, Native.Error));

        public Answer Route(Cell start, Cell goal) =>
            new Answer(Native.Check(Native.gridpath_route(this, start.Row, start.Col, goal.Row, goal.Col, Native.Error)));

        /// <summary>By source and target. Infinity where there is no route.</summary>
        public double[,] Matrix(Cell[] sources, Cell[] targets)
        {
            var costs = new double[sources.Length, targets.Length];
            Native.Check(Native.gridpath_matrix(this, sources, (UIntPtr)sources.Length, targets, (UIntPtr)targets.Length, costs, Native.Error));
            return costs;
        }

        public void Set(Cell cell, double cost) => Native.Check(Native.gridpath_set(this, cell.Row, cell.Col, cost, Native.Error));

        /// <summary>Answers any line of 'gridpath batch' with its JSON, even a bad line.</summary>
        public string Ask(string line)
        {
            IntPtr json = Native.Check(Native.gridpath_ask(this, Native.Text(line), Native.Error));
            try { return Marshal.PtrToStringUTF8(json); }
            finally { Native.gridpath_free(json); }
        }

        /// <summary>For the route or the field that a line of 'gridpath batch' asks for.</summary>
        public Search Begin(string line) => new Search(Native.Check(Native.gridpath_begin(this, Native.Text(line), Native.Error)));
        public Search BeginRoute(Cell start, Cell goal) => Begin($"{{\"start\": {start}, \"goal\": {goal}}}");
        public Search BeginField(params Cell[] goals) => Begin($"{{\"field\": true, \"goals\": [{string.Join(", ", goals)}]}}");

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.gridpath_delete(handle);
            return true;
        }
    }

    /// <summary>A search that is spread over frames, and keeps its work through edits. One thread has it at a time.</summary>
    public sealed class Search : SafeHandle
    {
        internal Search(IntPtr own) : base(IntPtr.Zero, true) { SetHandle(own); }

        /// <summary>Works for about this long. True once the result is that of the map as it is now.</summary>
        public bool Advance(double milliseconds = double.PositiveInfinity) =>
            Native.Check(Native.gridpath_advance(this, milliseconds, Native.Error)) == Native.Done;

        /// <summary>The latest result of a route.</summary>
        public Answer Result() => new Answer(Native.Check(Native.gridpath_result(this, Native.Error)));

        /// <summary>In the latest result of a field. Infinity where there is no route.</summary>
        public double Cost(Cell cell)
        {
            double cost;
            Cell next;
            Native.Check(Native.gridpath_step(this, cell.Row, cell.Col, out cost, out next, Native.Error));
            return cost;
        }

        /// <summary>The cell to step to. Null at a goal, and where there is no route.</summary>
        public Cell? Next(Cell cell)
        {
            double cost;
            Cell next;
            Native.Check(Native.gridpath_step(this, cell.Row, cell.Col, out cost, out next, Native.Error));
            return next.Row < 0 ? (Cell?)null : next;
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.gridpath_end(handle);
            return true;
        }
    }

    /// <summary>gridpath.h, as C# sees it.</summary>
    static class Native
    {
        const string Library = "gridpath";
        const CallingConvention C = CallingConvention.Cdecl;
        const int CodeBytes = 32;
        const int TextBytes = 480;
        public const int Done = 2;

        [StructLayout(LayoutKind.Sequential)]
        public struct Answer
        {
            public Status Status;
            public Guarantee Guarantee;
            public double Cost;
            public double Bound;
            public long Expanded;
            public long PathCells;
            public IntPtr Path;
            public IntPtr Warnings;
        }

        // One for each thread, so that a call leaves the collector no garbage.
        [ThreadStatic] static byte[] error;
        public static byte[] Error => error ?? (error = new byte[CodeBytes + TextBytes]);

        public static byte[] Text(string text) => Encoding.UTF8.GetBytes(text + "\0");

        public static int Check(int result)
        {
            if (result != 0) return result;
            Func<int, string> from = first => Encoding.UTF8.GetString(error.Skip(first).TakeWhile(letter => letter != 0).ToArray());
            throw new GridPathException(from(0), from(CodeBytes));
        }

        public static IntPtr Check(IntPtr result)
        {
            Check(result == IntPtr.Zero ? 0 : 1);
            return result;
        }

        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr gridpath_new(int rows, int cols, double[,] costs, byte[] options, [Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern void gridpath_delete(IntPtr finder);
        [DllImport(Library, CallingConvention = C)]
        public static extern int gridpath_prepare(Pathfinder finder, [Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr gridpath_route(Pathfinder finder, int startRow, int startCol, int goalRow, int goalCol, [Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern int gridpath_set(Pathfinder finder, int row, int col, double cost, [Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern int gridpath_matrix(Pathfinder finder, Cell[] sources, UIntPtr sourceCount, Cell[] targets, UIntPtr targetCount, [Out] double[,] costs, [Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr gridpath_ask(Pathfinder finder, byte[] line, [Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr gridpath_begin(Pathfinder finder, byte[] line, [Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern int gridpath_advance(Search search, double milliseconds, [Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr gridpath_result(Search search, [Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern int gridpath_step(Search search, int row, int col, out double cost, out Cell next, [Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern void gridpath_end(IntPtr search);
        [DllImport(Library, CallingConvention = C)]
        public static extern void gridpath_free(IntPtr result);
    }
}
