- name: functions outside the export list
  source: |
    module Main (main, gcd) where
    import Prelude hiding (gcd, reverse)

    gcd :: Int -> Int -> Int
    gcd a 0 = a
    gcd a b = gcd b (a `mod` b)

    reverse :: [a] -> [a]
    reverse = foldl (flip (:)) []

    main = mapM_ (putStrLn . (++ "\n---")) [show (gcd 12 18), show (reverse [1, 2, 3]), show (reverse "abc")]
  calls:
    - expression: gcd(12, 18)
    - expression: reverse([1, 2, 3])
    - expression: reverse("abc")
  driver: -- The program's own main makes the calls.
- name: parameters of many types
  source: |
    import qualified Data.Text as Text

    total :: [Integer] -> Integer
    total = product

    mean xs = sum xs / fromIntegral (length xs)

    furthest :: [(Float, Double)] -> Double
    furthest = maximum . map snd

    count :: Char -> Text.Text -> Int
    count letter = Text.length . Text.filter (== letter)
  calls:
    - expression: total([4000000000, 5000000000, 6])
    - expression: mean([1, 2])
    - expression: furthest([(0.5, 1), (1.5, 7)])
    - expression: count("a", "banana")
  driver: |
    main = mapM_ (putStrLn . (++ "\n---"))
      [show (total [4000000000, 5000000000, 6]), show (mean [1, 2]), show (furthest [(0.5, 1), (1.5, 7)]), show (count 'a' (Text.pack "banana"))]
- name: a global counter
  source: |
    import Data.IORef
    import System.IO.Unsafe (unsafePerformIO)

    counter :: IORef Int
    counter = unsafePerformIO (newIORef 0)
    {-# NOINLINE counter #-}

    ticket :: String -> IO ()
    ticket name = modifyIORef counter (+ 1) >> readIORef counter >>= \n -> putStrLn (name ++ " " ++ show n)
  calls:
    - statement: ticket("Ada")
    - statement: ticket("Alan")
  driver: |
    main = mapM_ (\name -> ticket name >> putStrLn "---") ["Ada", "Alan"]
- name: a sort that loses duplicates
  source: |
    sort [] = []
    sort (x : xs) = sort (filter (< x) xs) ++ x : sort (filter (> x) xs)
  right: |
    sort [] = []
    sort (x : xs) = sort (filter (< x) xs) ++ x : sort (filter (>= x) xs)
  calls:
    - expression: sort([2, 1, 2])
  driver: |
    main = print (sort [2, 1, 2]) >> putStrLn "---"
