using System;

namespace TitleBout
{
    /// <summary>
    /// Keeps what only reflection reaches from being stripped. Unity's linker knows the attribute by
    /// its name, and does not read a link.xml inside a package.
    /// </summary>
    [AttributeUsage(AttributeTargets.All, Inherited = false)]
    internal sealed class PreserveAttribute : Attribute
    {
    }
}
