// The definition as it is written, with work left after the call.
let rec sum n = if n = 0L then 0L else sum (n - 1L) + n

[<EntryPoint>]
let main arguments =
    printfn "%d" (sum (int64 arguments.[0]))
    0
