// A handler around the tail call must outlive it, so it is no longer a tail call.
let rec sum n total =
    if n = 0L then
        total
    else
        try sum (n - 1L) (total + n)
        with :? System.DivideByZeroException -> sum (n - 1L) total

[<EntryPoint>]
let main arguments =
    printfn "%d" (sum (int64 arguments.[0]) 0L)
    0
