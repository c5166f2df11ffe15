; Reads a number, and outputs how many primes lie below it: a sieve, which rewrites operands.

            in   [limit]
next:       add  [number], 1, [number]
            lt   [number], [limit], [test]
            jz   [test], done
            add  [number], sieve, [look + 1]
look:       jnz  [0], next
            add  [count], 1, [count]
            mul  [number], [number], [multiple]

cross_out:  lt   [multiple], [limit], [test]
            jz   [test], next
            add  [multiple], sieve, [mark + 3]
mark:       add  1, 0, [0]
            add  [multiple], [number], [multiple]
            jz   0, cross_out

done:       out  [count]
            halt

limit:      data 0
number:     data 1
multiple:   data 0
count:      data 0
test:       data 0
sieve:
