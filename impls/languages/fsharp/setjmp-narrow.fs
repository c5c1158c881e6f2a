// The handler covers only the step, so the call is a tail call again.
let tryStep (n: int64) total =
    try total + n
    with :? System.DivideByZeroException -> total

let rec sum n total = if n = 0L then total else sum (n - 1L) (tryStep n total)

[<EntryPoint>]
let main arguments =
    printfn "%d" (sum (int64 arguments.[0]) 0L)
    0
