#nullable enable

using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Cardtree
{
    /// <summary>Owns one handle, string or struct of the C API.</summary>
    internal sealed class Owned : SafeHandle
    {
        public Owned() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle() => Native.cardtree_free(handle) == Status.Ok;

        /// <summary>Copies a string, and frees it.</summary>
        public string TakeText()
        {
            using (this)
            {
                return Native.Text(handle);
            }
        }

        public Json TakeJson() => new Json(TakeText());

        /// <summary>Reads a struct, and frees it with all that it points to.</summary>
        public unsafe TResult Take<TStruct, TResult>(Func<TStruct, TResult> read)
            where TStruct : unmanaged
        {
            using (this)
            {
                return read(*(TStruct*)handle);
            }
        }
    }

    /// <summary>The functions of cardtree.h.</summary>
    internal static unsafe class Native
    {
        private const string Library = "cardtree";
        private const CallingConvention C = CallingConvention.Cdecl;
        private const int ApiVersion = 1;

        [UnmanagedFunctionPointer(C)]
        public delegate void ActionCallback(IntPtr user, IntPtr call, IntPtr source, IntPtr target, IntPtr arguments, IntPtr results);

        [UnmanagedFunctionPointer(C)]
        public delegate void ReleaseCallback(IntPtr user);

        public static void CheckVersion()
        {
            if (cardtree_api_version() < ApiVersion)
            {
                throw new CardtreeException(Status.Failed, "the native library is older than this package");
            }
        }

        /// <summary>Call it at once, since each thread keeps only its latest message.</summary>
        public static void Check(Status status)
        {
            if (status != Status.Ok)
            {
                throw new CardtreeException(status, Text(cardtree_error()));
            }
        }

        public static string Text(IntPtr text) => Marshal.PtrToStringUTF8(text) ?? "";

        public static byte[]? Utf8(string? text)
        {
            if (text != null && text.Contains('\0', StringComparison.Ordinal))
            {
                throw new CardtreeException(Status.Misuse, "a string may not hold a NUL");
            }
            return text == null ? null : Encoding.UTF8.GetBytes(text + '\0');
        }

        /// <summary>Reads a list, which is an array of pointers to structs.</summary>
        public static TResult[] List<TStruct, TResult>(IntPtr items, int count, Func<TStruct, TResult> read)
            where TStruct : unmanaged
        {
            var list = new TResult[count];
            for (int place = 0; place < count; place++)
            {
                list[place] = read(*((TStruct**)items)[place]);
            }
            return list;
        }

        [DllImport(Library, CallingConvention = C)]
        public static extern int cardtree_api_version();

        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr cardtree_error();

        [DllImport(Library, CallingConvention = C)]
        public static extern Status cardtree_free(IntPtr owned);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status cardtree_loader_new(byte[]? dataFolder, out Owned result);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status cardtree_loader_add_folder(Owned loader, byte[]? folder);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status cardtree_loader_add_file(Owned loader, byte[]? path, byte[] bytes, UIntPtr size);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status cardtree_loader_add_action(Owned loader, byte[]? declaration, ActionCallback action, IntPtr user, ReleaseCallback release);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status cardtree_content_load(Owned loader, out Owned result);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status cardtree_content_info(Owned content, out Owned result);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status cardtree_content_describe(Owned content, byte[]? section, byte[]? id, byte[]? language, out Owned result);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status cardtree_call_read(IntPtr call, byte[]? unit, byte[]? field, out int result);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status cardtree_call_roll(IntPtr call, int bound, out int result);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status cardtree_call_perform(IntPtr call, byte[]? action, int amount, byte[]? target);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status cardtree_call_fail(IntPtr call, byte[]? message);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status cardtree_battle_start(Owned content, byte[]? id, byte[]? overrides, ulong seed, out Owned result);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status cardtree_battle_load(Owned content, byte[]? replay, int commands, out Owned result);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status cardtree_battle_save(Owned battle, out Owned result);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status cardtree_battle_copy(Owned battle, out Owned result);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status cardtree_battle_state(Owned battle, int viewer, out Owned result);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status cardtree_battle_legal(Owned battle, int viewer, out Owned result);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status cardtree_battle_apply(Owned battle, int viewer, byte[]? command, out Owned result);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status cardtree_battle_preview(Owned battle, int viewer, byte[]? play, byte[]? language, out Owned result);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status cardtree_battle_captions(Owned battle, int viewer, byte[]? language, out Owned result);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status cardtree_bot_new(byte[]? kind, byte[]? options, ulong seed, out Owned result);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status cardtree_bot_decide(Owned bot, Owned battle, int viewer, out Owned result);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status cardtree_animator_new(Owned battle, int viewer, out Owned result);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status cardtree_animator_advance(Owned animator, long elapsedMs, out Owned result);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status cardtree_animator_seek(Owned animator, long timeMs);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status cardtree_animator_shown(Owned animator, out Owned result);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status cardtree_animator_tree(Owned animator, int tree, byte[]? language, out Owned result);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status cardtree_animator_draw(Owned animator, byte[]? language, int flags, out Owned result);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status cardtree_content_texture(Owned content, int texture, out Owned result);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status cardtree_content_art(Owned content, byte[]? section, byte[]? id, out int result);
    }
}
