; Reads n, and outputs the nth Fibonacci number by double recursion, on a stack.
;
; A frame holds the return address, then the argument, which becomes the result.

            arb  stack
            in   [rb + 1]
            add  done, 0, [rb]
            jz   0, fibonacci
done:       out  [rb + 1]
            halt

fibonacci:  arb  3
            lt   [rb - 2], 2, [rb - 1]
            jnz  [rb - 1], return
            add  [rb - 2], -1, [rb + 1]
            add  second, 0, [rb]
            jz   0, fibonacci
second:     add  [rb + 1], 0, [rb - 1]
            add  [rb - 2], -2, [rb + 1]
            add  sum, 0, [rb]
            jz   0, fibonacci
sum:        add  [rb + 1], [rb - 1], [rb - 2]
return:     arb  -3
            jz   0, [rb]

stack:
