#nullable enable

using System;

namespace Cardtree
{
    /// <summary>How a call of the C API ended.</summary>
    public enum Status
    {
        Ok = 0,
        /// <summary>The caller's mistake, such as a null or a number out of range.</summary>
        Misuse = 1,
        /// <summary>A pack, replay, id or JSON text is wrong, or a command cannot be parsed.</summary>
        BadInput = 2,
        /// <summary>The rules do not allow the command now.</summary>
        Refused = 3,
        /// <summary>The rules or a native action faulted. The command is undone.</summary>
        Fault = 4,
        /// <summary>Inside a native action, the command has stopped. Let the exception pass.</summary>
        Stopped = 5,
        /// <summary>Too little memory or stack, or a fault in the engine.</summary>
        Failed = 6,
    }

    /// <summary>A call failed, and changed nothing. The message has any file, line and hint.</summary>
    public sealed class CardtreeException : Exception
    {
        internal CardtreeException(Status status, string message) : base(message) => Status = status;

        public Status Status { get; }
    }
}
