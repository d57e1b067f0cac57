// As little of Unity and Godot as the guide's scripts need to compile.

namespace UnityEngine
{
    public enum KeyCode { RightArrow }

    public record struct Vector3(float X, float Y, float Z);

    public record Transform
    {
        public Vector3 position { get; set; }
    }

    public class MonoBehaviour
    {
        public Transform transform { get; } = new Transform();
    }

    public static class Input
    {
        public static bool GetKey(KeyCode key) => false;
    }

    public static class Time
    {
        public static double unscaledTimeAsDouble => 0;
    }

    public static class Debug
    {
        public static void Log(object message) { }
    }
}

namespace Godot
{
    public enum Key { Right }

    public record struct Vector3(float X, float Y, float Z);

    public class Node3D
    {
        public Vector3 Position { get; set; }

        public virtual void _EnterTree() { }

        public virtual void _Process(double delta) { }

        public virtual void _ExitTree() { }
    }

    public static class Input
    {
        public static bool IsKeyPressed(Key keycode) => false;
    }

    public static class Time
    {
        public static ulong GetTicksUsec() => 0;
    }

    public static class GD
    {
        public static void Print(params object[] what) { }
    }
}
