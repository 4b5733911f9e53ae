- name: word frequencies
  source: |
    import Data.Char (toLower)
    import qualified Data.Map as Map

    main = interact $ unlines . map row . Map.toList . Map.fromListWith (+) . map (\w -> (map toLower w, 1)) . words
      where row (word, count) = word ++ ": " ++ show count
  runs: [{stdin: "To be or\nnot to BÉ\n"}, {}]
- name: prompts until the end of input
  source: |
    module Main (main) where
    import Control.Monad (unless)
    import System.IO
    import Text.Printf (printf)

    main :: IO ()
    main = hSetBuffering stdout NoBuffering >> loop 0

    loop :: Double -> IO ()
    loop total = do
      putStr "> "
      done <- isEOF
      unless done $ do
        n <- readLn
        printf "%.2f\n" (total + n)
        loop (total + n)
  runs: [{stdin: "1.5\n2\n"}, {stdin: "4\nfour\n"}]
- name: arguments, a file and an exit code
  source: |
    import System.Environment (getArgs)
    import System.Exit

    main = getArgs >>= \arguments -> case arguments of
      [name] -> do
        readFile name >>= writeFile "copy.txt" . unlines . reverse . lines
        readFile "copy.txt" >>= putStr
      _ -> die "usage: tac FILE"
  files: {poem.txt: "one\ntwo\n"}
  runs: [{arguments: [poem.txt]}, {}]
- name: threads and a deadlock that is caught
  source: |
    import Control.Concurrent
    import Control.Exception

    main = do
      box <- newEmptyMVar
      _ <- forkIO (threadDelay 1000 >> putMVar box (foldr (+) 0 [1 .. 1000000]))
      takeMVar box >>= print
      (takeMVar box >>= print) `catch` \BlockedIndefinitelyOnMVar -> putStrLn "nobody answers"
  runs: [{}]
- name: a main that only defines
  source: |
    main = do
      let greeting = "unused"
      return ()
  runs: [{}]
- name: a module of the exercise in a folder
  source: |
    import Data.Stack

    main :: IO ()
    main = getLine >>= print . top . foldl (flip push) empty
  files:
    Data/Stack.hs: |
      module Data.Stack (empty, push, top) where
      newtype Stack a = Stack [a]
      empty = Stack []
      push x (Stack xs) = Stack (x : xs)
      top (Stack xs) = take 1 xs
  runs: [{stdin: "abc\n"}]
- name: forgets the empty list
  source: |
    main = getContents >>= print . maximum . map length . lines
  right: |
    main = getContents >>= print . maximum . (0 :) . map length . lines
  runs: [{stdin: "ab\nc\n"}, {}]
