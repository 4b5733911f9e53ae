{-# LANGUAGE ScopedTypeVariables #-}
{-# OPTIONS_GHC -w -fmax-simplifier-iterations=1 #-}
-- | Runs contexts, and reports on them to the judge.
module Tested (Given, literal, whole, fractional, serve, next, testcase, raised, program, report, quote) where

import Control.Exception
import Data.Typeable (typeOf)
import Foreign.C.Types (CInt (..))
import Foreign.Marshal.Alloc (alloca)
import Foreign.Ptr (Ptr)
import Foreign.StablePtr (StablePtr, freeStablePtr, newStablePtr)
import Foreign.Storable (peek)
import GHC.IO.Handle.FD (fdToHandle)
import GHC.TopHandler (flushStdHandles, runIOFastExit)
import Numeric (showHex)
import System.Environment (getArgs, withArgs)
import System.Exit (ExitCode, exitSuccess)
import System.IO
import System.IO.Unsafe (unsafePerformIO)

-- | The literals of one context. Contexts that differ only in these share their code.
type Given = [String]

literal :: Read a => Given -> Int -> a
literal given index = read (given !! index)

whole :: Num a => Given -> Int -> a
whole given = fromInteger . literal given

fractional :: Fractional a => Given -> Int -> a
fractional given index = realToFrac (literal given index :: Double)

foreign import ccall "forkProcess" forkProcess :: StablePtr (IO ()) -> IO CInt
foreign import ccall "waitpid" waitpid :: CInt -> Ptr CInt -> CInt -> IO CInt

reports, orders :: Handle
reports = unsafePerformIO (fdToHandle 3 >>= \channel -> hSetEncoding channel utf8 >> return channel)
orders = unsafePerformIO (fdToHandle 4)
{-# NOINLINE reports #-}
{-# NOINLINE orders #-}

report :: String -> IO ()
report line = hPutStrLn reports line >> hFlush reports

-- | Forks for each context, from a process that has evaluated nothing of the submission.
serve :: [(String, Given -> IO ())] -> IO ()
serve contexts = do
  [folder] <- getArgs
  let loop = do
        index <- hGetLine orders
        -- The runtime starts the child with exceptions masked.
        child <- newStablePtr (runIOFastExit (interruptible (run (folder ++ "/contexts/" ++ index))))
        status <- forkProcess child >>= await
        freeStablePtr child
        report ("{\"event\":\"end\",\"exit\":" ++ show (status `div` 256) ++ ",\"signal\":" ++ show (status `mod` 128) ++ "}")
        loop
  report "{\"event\":\"ready\"}"
  loop
  where
    await process
      | process < 0 = fail "cannot start a process for the context"
      | otherwise = alloca $ \status -> do
          ended <- waitpid process status 0
          if ended == process then peek status else await process
    run file = do
      text <- readFile file
      name : given <- evaluate (length text `seq` lines text)
      Just context <- return (lookup name contexts)
      hSetBuffering stdout LineBuffering
      testcase raised (withArgs [] (context given))
      exitSuccess

next :: IO ()
next = flushStdHandles >> report "{\"event\":\"next\"}" >> hGetLine orders >> return ()

program :: IO a -> [String] -> IO ()
program start arguments = withArgs arguments start >> return ()

-- | Tells the handler how an action ended. Exiting ends the context instead.
testcase :: (Maybe SomeException -> IO ()) -> IO () -> IO ()
testcase handler action = try action >>= either failed (\_ -> handler Nothing)
  where
    failed problem = case fromException problem of
      Just (code :: ExitCode) -> throwIO code
      Nothing -> handler (Just problem)

raised :: Maybe SomeException -> IO ()
raised Nothing = return ()
-- A message is lazy too: it may be endless, or raise an exception of its own.
raised (Just problem@(SomeException inner)) = testcase raised (evaluate (length line) >> report line)
  where
    line = "{\"event\":\"exception\",\"bases\":[\"SomeException\"]" ++ field "type" (show (typeOf inner)) (field "message" text (field "trace" (show inner) "}"))
    field key content = (',' :) . quote key . (':' :) . quote (take 200000 content)
    text = case fromException problem of
      Just (ErrorCall withoutStack) -> withoutStack
      Nothing -> show inner

quote :: String -> ShowS
quote text rest = '"' : foldr escape ('"' : rest) text
  where
    escape c more
      | c < ' ' || c == '"' || c == '\\' = "\\u00" ++ drop 1 (showHex (256 + fromEnum c) more)
      | c >= '\xD800' && c <= '\xDFFF' = '\xFFFD' : more
      | otherwise = c : more
