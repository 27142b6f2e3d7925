import dayjs from 'dayjs';
import { useState } from 'react';
import DatePicker from 'react-datepicker';
import 'react-datepicker/dist/react-datepicker.css';
import { createRoot } from 'react-dom/client';
import { app } from '../kit';

function Page() {
  const [day, setDay] = useState<Date | null>(new Date(2027, 2, 10));
  put('day', dayjs(day).format('YYYY-MM-DD'));
  return (
    <>
      <label htmlFor="day">Check-in</label> <DatePicker id="day" selected={day} onChange={setDay} />
    </>
  );
}

createRoot(app()).render(<Page />);
