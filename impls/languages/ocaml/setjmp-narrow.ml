(* The handler covers only the step, so the call is a tail call again. *)
let rec sum n total =
  if n = 0 then total
  else sum (n - 1) (try total + n with Division_by_zero -> total)

let () = Printf.printf "%d\n" (sum (int_of_string Sys.argv.(1)) 0)
