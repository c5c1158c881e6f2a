// A tail call. F# compiles one to itself as a loop.
let rec sum n total = if n = 0L then total else sum (n - 1L) (total + n)

[<EntryPoint>]
let main arguments =
    printfn "%d" (sum (int64 arguments.[0]) 0L)
    0
