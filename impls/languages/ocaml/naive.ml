(* The definition as it is written, with work left after the call. *)
let rec sum n = if n = 0 then 0 else sum (n - 1) + n

let () = Printf.printf "%d\n" (sum (int_of_string Sys.argv.(1)))
