// Package constprop computes which instructions of a method are reachable on the target platform, and what its
// reflective lookups find there.
//
// # Algorithm
//
// It is conditional constant propagation (Wegman and Zadeck) over the frames of one method: a forward dataflow
// analysis that follows only the edges whose branch condition can hold. The platform supplies the constants of
// interest: its version, and whether a class or member exists. Fields and callees that carry such values are
// summarized on demand, for each list of abstract arguments. A summary depends only on its summaryKey, so the order
// of queries does not affect any result.
//
// The lattice is in lattice.go, the worklist solver in solver.go, and the transfer function starts in transfer.go.
// trace.go extends the transfer function to an escape analysis of one object. android.go has the constants of one
// Android device, and coroutine.go the control flow of Kotlin's suspending functions.
//
// # Termination
//
// The lattice has finite height: a constant rises to a non-null object or an unknown value, and the frame at a block
// leader is only ever joined. Each block is therefore queued a bounded number of times. maxDepth limits recursion
// through callees and fields. maxSteps limits the work for one method, which is otherwise exponential in maxDepth;
// at that limit the result of the method is unknown.
//
// # Unsound heuristics
//
//   - A field that only initializers of its own class write is constant, regardless of reflection and JNI.
//   - A platform-dependent int whose name denotes a version equals the target release. Other names, such as
//     isJava9, mark a value as platform-dependent.
//   - On Android, @ChecksSdkIntAtLeast is trusted, and only the known subclasses override a method.
//   - A call that returns a String and takes the name of a version property returns that property.
//   - A reflective lookup sees the checked class path, whichever class loader it uses.
//   - A handler for a missing-symbol exception is not entered from a platform method. Only a handler that covers at
//     most maxProbeSize bytes is a probe, whose callees are evaluated for failure.
//   - A static flag that its class assigns later has only the values of those assignments, and a constructor has only
//     the arguments of its visible calls.
//   - The instruction from which an object is traced pushes that object each time.
//   - After an undecided platform test, a join of two different constants depends on that test.
//   - If the platform decides any branch of a method, all its unreached code is attributed to the platform.
package constprop
