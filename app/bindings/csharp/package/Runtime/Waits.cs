#nullable enable

using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;

namespace Cardtree
{
    /// <summary>
    /// An animator's tasks. Code that awaits one goes on as soon as it is completed, so it can await the
    /// very next marker.
    /// </summary>
    internal sealed class Waits
    {
        private readonly List<Wait> _waiting = new List<Wait>();

        /// <summary>A task for the first marker that matches, or for null once it is over.</summary>
        public Task<Marker?> Add(Func<bool> isOver, Func<Marker, bool> match, CancellationToken cancel)
        {
            var wait = new Wait(isOver, match, cancel);
            wait.Offer(null);
            _waiting.Add(wait);
            return wait.Task;
        }

        /// <summary>Tasks that are added meanwhile do not get this marker.</summary>
        public void Complete(Marker? marker)
        {
            if (_waiting.Count > 0)
            {
                Array.ForEach(_waiting.ToArray(), wait => wait.Offer(marker));
                _waiting.RemoveAll(wait => wait.Task.IsCompleted);
            }
        }

        public void CancelAll() => Array.ForEach(_waiting.ToArray(), wait => wait.Cancel());

        private sealed class Wait : TaskCompletionSource<Marker?>
        {
            private readonly Func<bool> _isOver;
            private readonly Func<Marker, bool> _match;
            private readonly CancellationTokenRegistration _registration;

            public Wait(Func<bool> isOver, Func<Marker, bool> match, CancellationToken cancel)
            {
                (_isOver, _match) = (isOver, match);
                _registration = cancel.Register(() => TrySetCanceled(cancel));
            }

            public void Offer(Marker? marker)
            {
                try
                {
                    if (!Task.IsCompleted && (marker == null ? _isOver() : _match(marker)))
                    {
                        _registration.Dispose();
                        TrySetResult(marker);
                    }
                }
                catch (Exception error)
                {
                    _registration.Dispose();
                    TrySetException(error);
                }
            }

            public void Cancel()
            {
                _registration.Dispose();
                TrySetCanceled();
            }
        }
    }
}
