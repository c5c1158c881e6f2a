(* A handler around the tail call must outlive it, so it is no longer a tail call. *)
let rec sum n total =
  if n = 0 then total
  else try sum (n - 1) (total + n) with Division_by_zero -> sum (n - 1) total

let () = Printf.printf "%d\n" (sum (int_of_string Sys.argv.(1)) 0)
