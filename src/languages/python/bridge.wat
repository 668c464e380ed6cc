;; Two functions for CPython's table, which takes only functions of WebAssembly.
(module
  (import "cpython" "table" (table 0 funcref))
  (import "host" "send" (func $send (param i32 i32 i32) (result i32)))
  ;; The number of parameters of each function in the table.
  (memory (export "arities") 1)

  (func (export "send") (param i32 i32 i32) (result i32)
    (call $send (local.get 0) (local.get 1) (local.get 2)))

  ;; CPython calls its C methods with three arguments, though some take fewer. Without this, each call goes out to JS.
  (func (export "trampoline") (param $success i32) (param $method i32) (param i32 i32 i32) (result i32)
    (local $arity i32)
    (local.set $arity (i32.load8_u (local.get $method)))
    (if (i32.eq (local.get $arity) (i32.const 2))
      (then (return (call_indirect (param i32 i32) (result i32) (local.get 2) (local.get 3) (local.get $method)))))
    (if (i32.eq (local.get $arity) (i32.const 3))
      (then (return (call_indirect (param i32 i32 i32) (result i32) (local.get 2) (local.get 3) (local.get 4) (local.get $method)))))
    (if (i32.eq (local.get $arity) (i32.const 1))
      (then (return (call_indirect (param i32) (result i32) (local.get 2) (local.get $method)))))
    (call_indirect (result i32) (local.get $method))))
