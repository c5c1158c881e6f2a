(* A tail call. OCaml promises to reuse the frame. *)
let rec sum n total = if n = 0 then total else sum (n - 1) (total + n)

let () = Printf.printf "%d\n" (sum (int_of_string Sys.argv.(1)) 0)
